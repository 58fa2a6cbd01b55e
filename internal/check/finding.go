// Package check holds the catalogue of checks, the findings that they produce, and suppression.
// It knows nothing of how a finding is reached: it imports neither summary nor replay.
package check

import "cmp"

// A Position is a place in a source file. File is as the driver spelled it, usually absolute.
// Column counts bytes from 1.
type Position struct {
	File   string
	Line   int
	Column int
}

// Compare orders positions by file, line and column.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// A Place is a position with the names around it, which outlive moved lines.
type Place struct {
	Position
	// Package is an import path. Function is spelled as in a Finding.
	Package, Function string
}

func (p Place) at() Position { return p.Position }

// Distinct returns the first of the uses or events at each position.
func Distinct[Placed interface{ at() Position }](all []Placed) (first []Placed) {
	seen := map[Position]bool{}
	for _, p := range all {
		if !seen[p.at()] {
			seen[p.at()] = true
			first = append(first, p)
		}
	}
	return first
}

// A Severity says how much a finding matters. The worse one is the smaller.
type Severity uint8

// The severities.
const (
	// Error marks an early answer that does lasting damage.
	Error Severity = iota
	// Note marks one that heals by itself, or whose end cannot be followed.
	Note
)

func (s Severity) String() string { return [...]string{"error", "note"}[s] }

// A Use is one place at which a mistake takes effect, such as a read of a cache.
type Use struct {
	Place
	// Subject names what is used. One finding can have several, as a wait that leaves out three informers does.
	Subject  string
	Severity Severity
	// Harm and Message are what the finding would say if this were its only use.
	Harm, Message string
}

// An Anchor is a place at which format 1 of baselines, and the directives written beside it, know a finding.
// It stands for all the uses that have its Subject or, if none has, for the whole finding.
type Anchor struct {
	Place
	Check   ID
	Subject string
	// Lent marks an anchor that comes from another finding about the same thing. NewAnalyzer adds those.
	Lent bool
}

// A Step is one line of a trace. It may lie in another package.
type Step struct {
	Position
	Note string
}

// A Finding is one mistake. Its position lies in the package that reports it.
type Finding struct {
	Check ID
	Position
	// Function encloses the position, spelled as in "(*Daemon).Run". A function literal takes the name of the
	// declaration around it.
	Function string
	// Subject names what the finding is about, such as an informer or a field. It holds no position, so together
	// with the check, the file and the function it identifies the finding after lines have moved.
	Subject string
	// Message is one line with the remedy. A check leaves out the closing "(check-id)", which its analyzer appends.
	Message string
	// Severity and Harm are those of the worst use. Harm is a phrase such as "deletes a Route".
	Severity Severity
	Harm     string
	// Uses has the worst first. They may lie in other packages.
	Uses []Use
	// Anchors are the other places that accept the finding. They may lie in other packages.
	Anchors []Anchor
	// Trace leads from cause to effect.
	Trace []Step
	// Fix is nil unless an edit is certainly safe.
	Fix *Fix
}

// Compare orders findings by position, and those at one position by what they say.
func Compare(a, b Finding) int {
	return cmp.Or(a.Position.Compare(b.Position), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Message, b.Message))
}

// A Fix is a set of edits to files of the reporting package.
type Fix struct {
	Title string
	Edits []Edit
}

// An Edit replaces the bytes from offset Start up to offset End of a file.
type Edit struct {
	File       string
	Start, End int
	Text       string
}
