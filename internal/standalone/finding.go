package standalone

import (
	"bytes"
	"os"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/load"
	"github.com/startuplint/startuplint/internal/output"
)

// A finding keeps what later stages need from a package whose syntax is gone.
type finding struct {
	output.Finding
	pkg string
	// edited holds the files that the fix edits, as they were analyzed.
	edited map[string][]byte
	// setup is that of the finding's module. The survey sets it.
	setup *setup
}

func (f finding) shown() bool { return f.setup.on.Shows(f.Finding.Finding) }

func compareFindings(a, b finding) int { return check.Compare(a.Finding.Finding, b.Finding.Finding) }

func withSource(u *load.Unit, found []check.Finding) []finding {
	all := make([]finding, len(found))
	for i, f := range found {
		source, ok := u.Sources[f.File]
		if !ok {
			// The package went through cgo. If the original cannot be read, only the quoted line is lost.
			source, _ = os.ReadFile(f.File)
		}
		all[i] = finding{Finding: output.Finding{Finding: f, Source: line(source, f.Line)}, pkg: u.Path}
		if f.Fix != nil {
			all[i].edited = map[string][]byte{}
			for _, edit := range f.Fix.Edits {
				all[i].edited[edit.File] = u.Sources[edit.File]
			}
		}
	}
	return all
}

func line(source []byte, number int) string {
	for text := range bytes.Lines(source) {
		if number--; number == 0 {
			return string(bytes.TrimRight(text, "\r\n"))
		}
	}
	return ""
}
