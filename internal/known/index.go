package known

import "strings"

const fieldsPkg = "k8s.io/apimachinery/pkg/fields"

// Names by which indexes are told apart.
const (
	// NamespaceIndex is the index that every informer of a factory has.
	NamespaceIndex = "namespace"
	// FieldSelector is the type of a selector on fields.
	FieldSelector = fieldsPkg + ".Selector"
)

// IsIndexers reports whether the type, spelled "path.Name", is a map from the names of indexes to their functions.
func IsIndexers(name string) bool {
	// A map with no name of its own goes by that of its elements.
	return name == cachePkg+".Indexers" || name == cachePkg+".TypedIndexers" || name == cachePkg+".IndexFunc"
}

// FieldOfIndex returns the field for which controller-runtime uses an index of this name, or else the name.
func FieldOfIndex(name string) string { return strings.TrimPrefix(name, "field:") }

// IsFieldSet reports whether the type, spelled "path.Name", is a map from fields to the values that they must have.
func IsFieldSet(name string) bool {
	return name == clientPkg+".MatchingFields" || name == fieldsPkg+".Set"
}

// IndexesField reports whether the named method adds an index to a controller-runtime cache. The index's name is the
// last argument but one.
func IndexesField(callee string) bool { return strings.HasSuffix(callee, ".IndexField") }

// ReadsIndex reports whether the named method of an Indexer takes the name of an index as its first argument.
func ReadsIndex(callee string) bool {
	switch callee[strings.LastIndexByte(callee, '.')+1:] {
	case "ByIndex", "Index", "IndexKeys", "ByTypedIndex", "TypedIndex":
		return true
	}
	return false
}
