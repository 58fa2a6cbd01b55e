// Package settings holds what a team can configure. Every driver fills the same struct.
// It imports nothing else from this module.
package settings

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Settings configure the analyzers. The zero value gives the defaults.
type Settings struct {
	// Enable and Disable name checks or whole analyzers. An enabled check shows its notes too.
	Enable  []string `json:"enable" yaml:"enable"`
	Disable []string `json:"disable" yaml:"disable"`
	// Severity is the least severity shown: "error", which is the default, or "note".
	Severity string `json:"severity,omitempty" yaml:"severity"`
	// Exclude holds patterns of files and folders in which nothing is reported. They are relative to Root and use
	// forward slashes. "*" matches within a name, and "**" any number of folders.
	Exclude []string `json:"exclude" yaml:"exclude"`
	// Baseline names the file of accepted findings, relative to Root. The command, go vet and golangci-lint apply it;
	// an analyzer by itself reads no file.
	Baseline string `json:"baseline,omitempty" yaml:"baseline"`
	// Root is the folder of the settings file. If it is empty, the working directory stands for it.
	Root string `json:"-" yaml:"-"`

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

// BaselineFile returns the path of the baseline, or "" if there is none.
func (s Settings) BaselineFile() string {
	if s.Baseline == "" || filepath.IsAbs(s.Baseline) {
		return s.Baseline
	}
	return filepath.Join(s.Root, filepath.FromSlash(s.Baseline))
}

// Excludes reports whether a pattern of s.Exclude matches the file or a folder above it.
func (s Settings) Excludes(file string) bool {
	if len(s.Exclude) == 0 {
		return false
	}
	// Either spelling may lead through a symbolic link, as the temporary folder does on macOS.
	return s.excludesUnder(absolute(s.Root), absolute(file)) || s.excludesUnder(resolved(s.Root), resolved(file))
}

func (s Settings) excludesUnder(root, file string) bool {
	relative, err := filepath.Rel(root, file)
	if err != nil {
		return false
	}
	relative = filepath.ToSlash(relative)
	return slices.ContainsFunc(s.Exclude, func(pattern string) bool {
		// A wildcard must not match the ".." that leads out of the root.
		pattern = path.Clean(strings.TrimPrefix(pattern, "/"))
		if strings.HasPrefix(relative, "../") && !strings.HasPrefix(pattern, "../") && !strings.HasPrefix(pattern, "**") {
			return false
		}
		return doublestar.MatchUnvalidated(pattern, relative) || doublestar.MatchUnvalidated(path.Join(pattern, "**"), relative)
	})
}

func absolute(name string) string {
	if abs, err := filepath.Abs(name); err == nil {
		return abs
	}
	return name
}

func resolved(name string) string {
	name = absolute(name)
	if target, err := filepath.EvalSymlinks(name); err == nil {
		return target
	}
	return name
}
