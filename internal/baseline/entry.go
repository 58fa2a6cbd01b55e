// Package baseline records the findings that a team has accepted, and tells new ones from them.
// Of this module it imports only settings, check and atomicfile.
package baseline

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
)

// An Entry stands for one finding. It holds no line number, folder or message, so it outlives moved lines, another
// checkout and new wording.
type Entry struct {
	// Package is an import path.
	Package string `json:"package"`
	// File is a base name. It plays no part in matching.
	File     string   `json:"file"`
	Function string   `json:"function"`
	Check    check.ID `json:"check"`
	Subject  string   `json:"subject"`
	// Code is the finding's line of source. It only tells apart findings that are otherwise alike.
	Code string `json:"code"`
	// Uses are all that the entry accepts. They are nil in an entry of format 1, which accepts any use of its subject.
	Uses []Use `json:"uses,omitzero"`
}

// A Use stands for one part of a finding. Its fields are like those of an Entry.
type Use struct {
	Package  string `json:"package"`
	File     string `json:"file"`
	Function string `json:"function"`
	Subject  string `json:"subject"`
	// Note tells that the use was accepted as a note, and so is not once it has become an error.
	Note bool   `json:"note,omitzero"`
	Code string `json:"code"`
}

func compareEntries(a, b Entry) int {
	return cmp.Or(
		cmp.Compare(a.Package, b.Package), cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function),
		cmp.Compare(a.Check, b.Check), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Code, b.Code),
		slices.CompareFunc(a.Uses, b.Uses, compareUses),
	)
}

func compareUses(a, b Use) int {
	return cmp.Or(
		cmp.Compare(a.Package, b.Package), cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function),
		cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Code, b.Code),
	)
}

// A Source reads the lines of files, each file once. An empty one is ready for use.
type Source map[string][]string

// code returns the line at p with its spaces evened out. If it cannot be read, only a tiebreak is lost.
func (s Source) code(p check.Position) string {
	if s[p.File] == nil {
		content, _ := os.ReadFile(p.File)
		s[p.File] = strings.Split(string(content), "\n")
	}
	if p.Line < 1 || p.Line > len(s[p.File]) {
		return ""
	}
	return strings.Join(strings.Fields(s[p.File][p.Line-1]), " ")
}

// Entry returns the entry that accepts a finding of a package. Its uses are in the order of the finding's parts.
func (s Source) Entry(pkg string, f check.Finding) Entry {
	e := Entry{Package: pkg, File: filepath.Base(f.File), Function: f.Function, Check: f.Check, Subject: f.Subject, Code: s.code(f.Position)}
	for _, part := range f.Parts(pkg) {
		e.Uses = append(e.Uses, Use{
			Package: part.Package, File: filepath.Base(part.File), Function: part.Function, Subject: part.Subject,
			Note: part.Severity == check.Note, Code: s.code(part.Position),
		})
	}
	return e
}

// A Fingerprinter gives findings distinct names, which outlive moved lines. An empty one is ready for use.
type Fingerprinter map[[sha256.Size]byte]int

// Next returns the name of the next finding. Alike findings are told apart by their order.
func (seen Fingerprinter) Next(pkg string, f check.Finding) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", pkg, f.Function, f.Check, f.Subject))
	seen[digest]++
	return fmt.Sprintf("%x:%d", digest[:8], seen[digest])
}
