// Package output writes findings as text, JSON, SARIF or GitHub annotations. Of this module it imports only check.
package output

import (
	"encoding/json"
	"io"
	"path/filepath"

	"github.com/startuplint/startuplint/internal/check"
)

// A Finding is a check's finding with what the driver knows about it.
type Finding struct {
	check.Finding
	// Source is the line of source at the finding's position.
	Source string
	// Fingerprint identifies the finding from one commit and checkout to the next.
	Fingerprint string
}

// A Report is the outcome of a run.
type Report struct {
	Findings []Finding
	// Errors say why the findings may be incomplete.
	Errors []string
	// Dir is the folder to which the paths under it are made relative.
	Dir string
	// Version is the linter's.
	Version string
}

// Relative returns file relative to dir if it lies under dir, and else unchanged.
func Relative(dir, file string) string {
	if relative, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return file
}

func writeJSON[Document any](w io.Writer, document Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
