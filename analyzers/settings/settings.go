// Package settings holds what a team can configure. Every driver fills the same struct.
package settings

// Settings configure the analyzers. The zero value gives the defaults.
type Settings struct {
	// Enable and Disable name checks or whole analyzers.
	Enable  []string `json:"enable" yaml:"enable"`
	Disable []string `json:"disable" yaml:"disable"`
	// Exclude holds patterns of paths in which nothing is reported.
	Exclude []string `json:"exclude" yaml:"exclude"`

	// The lists below teach the analyzers an in-house framework. Each entry names a function as
	// "example.com/pkg.Func", or a method as "example.com/pkg.Type.Method" or "(*example.com/pkg.Type).Method".
	// A declaration replaces whatever the function's body says.

	// Launchers run their function arguments on other goroutines.
	Launchers []string `json:"launchers" yaml:"launchers"`
	// Waits return once what they are given is ready: informers, factories, HasSynced functions, or the goroutines
	// launched through the same receiver. One that is given none of these waits for everything started before it.
	Waits []string `json:"waits" yaml:"waits"`
	// Polls call their function argument, with pauses, until it is satisfied.
	Polls []string `json:"polls" yaml:"polls"`
	// Publishers pass their arguments out of the program.
	Publishers []string `json:"publishers" yaml:"publishers"`
}
