package summary

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/known"
)

// An Origin is what every driver can tell about a package without reading its function bodies.
type Origin struct {
	Path string
	// Module is empty for the standard library and in GOPATH mode.
	Module string
	// Version is empty for a main module and for the members of a workspace.
	Version string
	// Imports holds the paths of the direct imports.
	Imports []string
}

// Uses reports whether the analysis of importer reads the summaries of imported, one of its direct imports.
// A driver need not type-check the bodies of a package that no chain of uses reaches.
//
// A published dependency counts only where it handles informers or waits. What the rest do inside, such as an SDK's
// retries, is not the user's to mend, and skipping them is most of the standalone command's speed.
func Uses(importer, imported Origin) bool {
	if !imported.exports() {
		return false
	}
	return imported.Module == importer.Module || imported.isLocal() ||
		slices.ContainsFunc(imported.Imports, known.IsStartupLibrary)
}

// exports reports whether the package offers summaries to any importer.
func (o Origin) exports() bool {
	return !known.IsLibrary(o.Path)
}

// isLocal reports whether the module is unpublished. The two versions are those that go with "replace" and a folder.
func (o Origin) isLocal() bool {
	return o.Version == "" || o.Version == "v0.0.0" || strings.HasSuffix(o.Version, "-00010101000000-000000000000")
}
