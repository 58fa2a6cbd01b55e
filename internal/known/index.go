package known

import "strings"

const fieldsPkg = "k8s.io/apimachinery/pkg/fields"

// Names by which indexes are told apart.
const (
	// NamespaceIndex is the index that every informer of a factory has.
	NamespaceIndex = "namespace"
	// FieldSelector is the type of a selector on fields, and FieldsOption the field of a list's options that holds one.
	FieldSelector = fieldsPkg + ".Selector"
	FieldsOption  = "FieldSelector"
	// IndexersOption is the field of an informer's options that holds its indexes.
	IndexersOption = "Indexers"
)

// IsIndexers reports whether the type, spelled "path.Name", is a map from the names of indexes to their functions.
func IsIndexers(name string) bool {
	return name == cachePkg+".Indexers" || name == cachePkg+".TypedIndexers"
}

// IsFieldSet reports whether the type, spelled "path.Name", is a map from fields to the values that they must have.
func IsFieldSet(name string) bool {
	return name == clientPkg+".MatchingFields" || name == fieldsPkg+".Set"
}

// MayHoldFields reports whether the type, spelled "path.Name", is an option of a List that can hold a field selector.
func MayHoldFields(name string) bool {
	return name == clientPkg+".ListOptions" || name == clientPkg+".MatchingFieldsSelector"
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
