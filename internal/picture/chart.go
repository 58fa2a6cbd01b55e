// Package picture draws the map: a lane for each goroutine, with time running down, as a page or a Mermaid diagram.
// It judges nothing itself. Of this module it imports only check and output, and only the standalone command imports it.
package picture

import "github.com/startuplint/startuplint/internal/check"

// A chart is one order in which events can happen. Only its lanes and arrows are guaranteed.
type chart struct {
	// lanes come after those that launch them.
	lanes []lane
	rows  []row
}

// A lane is an entry point, a goroutine or the like. Its first row is its head.
type lane struct {
	// parent is the lane that launches it, or noLane.
	parent int
	runner check.Runner
}

const noLane = -1

// These lanes are launched by no hop of a route.
const (
	entryPoint check.Runner = "entry point"
	informer   check.Runner = "informer"
	trace      check.Runner = "trace"
)

// A row is one event, or several of a kind in succession.
type row struct {
	lane int
	kind kind
	// verdict is set for a use.
	verdict check.Verdict
	text    string
	// after lists the earlier rows of other lanes that are guaranteed to happen first.
	after []int
	items []item
}

// An item is what a row stands for in the source.
type item struct {
	check.Event
	// thing is nil for a launch or a step of a trace.
	thing *check.Thing
	// note is the reason for a verdict, or what the event does.
	note string
}

// A kind tells what a row is. Rows at one operation come in this order.
type kind uint8

const (
	// missing is the place of the edit that would put an early use right.
	missing kind = iota
	request
	start
	firstWrite
	ready
	wait
	// link is a step of a proof or a trace.
	link
	use
	// doubt is where the analysis lost track of a thing.
	doubt
	// idle launches goroutines that have no part in the chart.
	idle
	head
)

func (k kind) String() string {
	return [...]string{"missing", "request", "start", "write", "ready", "wait", "link", "use", "doubt", "idle", "head"}[k]
}
