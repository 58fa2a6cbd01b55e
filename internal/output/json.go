package output

import (
	"io"
	"path/filepath"

	"github.com/startuplint/startuplint/internal/check"
)

// These field names are a promise to the programs that read them: add, but never rename.
type (
	jsonReport struct {
		Findings []jsonFinding `json:"findings"`
	}
	jsonFinding struct {
		Analyzer string     `json:"analyzer"`
		Check    check.ID   `json:"check"`
		File     string     `json:"file"`
		Line     int        `json:"line"`
		Column   int        `json:"column"`
		Function string     `json:"function"`
		Message  string     `json:"message"`
		Trace    []jsonStep `json:"trace"`
	}
	jsonStep struct {
		File string `json:"file"`
		Line int    `json:"line"`
		Note string `json:"note"`
	}
)

// JSON writes the report as one JSON object. Its lists are never null.
func JSON(w io.Writer, r Report) error {
	findings := []jsonFinding{}
	for _, f := range r.Findings {
		trace := []jsonStep{}
		for _, step := range f.Trace {
			trace = append(trace, jsonStep{r.slashPath(step.File), step.Line, step.Note})
		}
		entry, _ := check.Lookup(f.Check)
		findings = append(findings,
			jsonFinding{entry.Analyzer, f.Check, r.slashPath(f.File), f.Line, f.Column, f.Function, f.Message, trace})
	}
	return writeJSON(w, jsonReport{findings})
}

func (r Report) slashPath(file string) string { return filepath.ToSlash(Relative(r.Dir, file)) }
