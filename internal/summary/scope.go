package summary

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// Uses reports whether the analysis of importer reads the summaries of imported, one of its direct imports.
// A driver need not type-check the bodies of a package that no chain of uses reaches.
//
// A published dependency counts only where it handles informers or waits. What the rest do inside, such as an SDK's
// retries, is not the user's to mend, and skipping them is most of the standalone command's speed.
func Uses(importer, imported ir.Origin) bool {
	if !exports(imported) {
		return false
	}
	return imported.Module == importer.Module || isLocal(imported) ||
		slices.ContainsFunc(imported.Imports, known.IsStartupLibrary)
}

// exports reports whether the package offers summaries to any importer.
func exports(o ir.Origin) bool {
	if o.Module == "" && known.MayBeStandard(o.Path) {
		return false
	}
	return !known.IsLibrary(o.Path)
}

// isLocal reports whether the module is unpublished. The two versions are those that go with "replace" and a folder.
func isLocal(o ir.Origin) bool {
	return o.Version == "" || o.Version == "v0.0.0" || strings.HasSuffix(o.Version, "-00010101000000-000000000000")
}
