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
	// Trace leads from cause to effect.
	Trace []Step
	// Fix is nil unless an edit is certainly safe.
	Fix *Fix
}

// Compare orders findings by position, and those at one position by what they say.
func Compare(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Check, b.Check), cmp.Compare(a.Message, b.Message),
	)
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
