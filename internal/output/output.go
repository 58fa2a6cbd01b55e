// Package output writes findings as text, JSON, SARIF or GitHub annotations, and the map as text or JSON.
// Of this module it imports only check.
package output

import (
	"encoding/json"
	"fmt"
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

// describeUse returns a phrase such as "used in syncRoute: deletes a Route".
func describeUse(u check.Use) string {
	text := "used"
	if u.Function != "" {
		text += " in " + u.Function
	}
	if u.Harm != "" {
		text += ": " + u.Harm
	}
	return text
}

// A Report is the outcome of a run.
type Report struct {
	Findings []Finding
	Gaps     []check.Gap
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

func slashPath(dir, file string) string { return filepath.ToSlash(Relative(dir, file)) }

// Count returns a phrase such as "1 finding" or "2 findings".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func writeJSON[Document any](w io.Writer, document Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
