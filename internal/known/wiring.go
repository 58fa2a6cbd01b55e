package known

import "strings"

// A Wiring is what a library call does with the functions and collections that it is given.
type Wiring uint8

// The wirings.
const (
	NoWiring Wiring = iota
	// Visit calls its functions with the elements of its collections, and may return some of those.
	Visit
	// AnyOf tells whether its function is true of an element of its list.
	AnyOf
	// Concat returns the elements of the lists in its list.
	Concat
	// CopyInto adds the elements of its second argument to its first.
	CopyInto
	// Cancellable returns a context, and the function that ends it.
	Cancellable
	// AfterCancel launches its function once its context has ended.
	AfterCancel
	// AddCommands makes its arguments the subcommands of its receiver.
	AddCommands
	// ExecuteCommand runs the hooks of its first argument, or of one of its subcommands.
	ExecuteCommand
	// Initialize has its functions called in turn, before the hooks of any command.
	Initialize
	// Configure sets a command up, and calls none of its hooks.
	Configure
	// NewElector returns something that keeps its configuration for Elect.
	NewElector
	// Elect blocks, and launches the callback of its configuration once the process leads.
	Elect
	// Reflects takes an object apart, so that it can turn up in any variable whose type it fits.
	Reflects
)

const (
	cobraPkg    = "github.com/spf13/cobra"
	electionPkg = "k8s.io/client-go/tools/leaderelection"
)

var wirings = table([]row[Wiring]{
	{AnyOf, "slices", "ContainsFunc"},
	{Concat, "slices", "Concat"},
	{CopyInto, "maps", "Copy Insert"},
	{Cancellable, "context", "WithCancel WithCancelCause"},
	{AfterCancel, "context", "AfterFunc"},
	{Initialize, cobraPkg, "OnInitialize"},
	{AddCommands, cobraPkg, "Command.AddCommand"},
	{ExecuteCommand, cobraPkg, "Command.Execute Command.ExecuteC Command.ExecuteContext Command.ExecuteContextC"},
	{ExecuteCommand, "k8s.io/component-base/cli", "Run RunNoErrOutput"},
	{Configure, "k8s.io/component-base/cli/flag", "SetUsageAndHelpFunc"},
	{Configure, cobraPkg, "Command.SetUsageFunc Command.SetHelpFunc Command.SetFlagErrorFunc Command.SetGlobalNormalizationFunc"},
	{Reflects, "reflect", "ValueOf"},
	{NewElector, electionPkg, "NewLeaderElector"},
	{Elect, electionPkg, "RunOrDie LeaderElector.Run"},
})

// visitors are the packages whose functions call back only before they return.
var visitors = setOf("slices maps sort strings bytes")

// WiringOf returns the wiring of a function ("path.Func") or method ("path.Type.Method") that has no Role.
func WiringOf(callee string) Wiring {
	if wiring, ok := wirings[callee]; ok {
		return wiring
	}
	if path, _, _ := strings.Cut(callee, "."); visitors[path] {
		return Visit
	}
	if strings.HasPrefix(callee, cobraPkg+"/doc.") {
		return Configure
	}
	if method, ok := strings.CutPrefix(callee, CommandType+"."); ok && !strings.HasSuffix(method, "Func") {
		return Configure
	}
	return NoWiring
}

// CommandType is cobra's command.
const CommandType = cobraPkg + ".Command"

// A CommandHook is one stage of a command, with the fields that can hold it. The first that is set counts.
type CommandHook struct {
	Fields []string
	// Inherited marks a hook that a command takes from its nearest parent that has one.
	Inherited bool
}

// CommandHooks lists the stages of a command in the order in which they run. An error ends the command.
var CommandHooks = []CommandHook{
	{[]string{"PersistentPreRunE", "PersistentPreRun"}, true},
	{[]string{"PreRunE", "PreRun"}, false},
	{[]string{"RunE", "Run"}, false},
	{[]string{"PostRunE", "PostRun"}, false},
	{[]string{"PersistentPostRunE", "PersistentPostRun"}, true},
}

// The fields of a leader election's configuration.
const (
	ElectionCallbacks = "Callbacks"
	OnLeading         = "OnStartedLeading"
	OnNewLeader       = "OnNewLeader"
	OnLeadLost        = "OnStoppedLeading"
)

// CancelName is what the function that ends a context is called in a trace.
const CancelName = "context.CancelFunc"
