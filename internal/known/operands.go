package known

import "strings"

// changers gives the operand that a library call changes, where its name does not tell.
var changers = map[string]int{
	"maps.Copy": 0, "maps.Insert": 0, "text/template.Template.Execute": 1, "html/template.Template.Execute": 1,
	"text/template.Template.ExecuteTemplate": 1, "html/template.Template.ExecuteTemplate": 1, "hash.Hash.Write": 0,
}

var (
	changingVerbs = setOf("set add remove")
	// objectHelpers are the packages whose functions edit API objects in memory.
	objectHelpers = setOf("k8s.io/api k8s.io/apimachinery/pkg/api k8s.io/apimachinery/pkg/apis " + runtimePkg + "/pkg/controller/controllerutil")
)

// ChangedOperand returns the index of the operand into which the named function works its others.
func ChangedOperand(callee string) (int, bool) {
	if index, ok := changers[callee]; ok {
		return index, true
	}
	edits := begins(callee[strings.LastIndexByte(callee, '.')+1:], changingVerbs) && under(objectHelpers, pathOf(callee))
	return 0, edits || FillsBuffer(callee)
}

// FillsBuffer reports whether the named inert function writes its other arguments into its first.
func FillsBuffer(callee string) bool {
	return strings.HasPrefix(callee, "fmt.Fprint") || strings.HasPrefix(callee, "bytes.Buffer.Write") ||
		strings.HasPrefix(callee, "strings.Builder.Write")
}

var decoderNames = setOf("Unmarshal UnmarshalStrict Decode")

// Decodes reports whether a function of that name sets the variable whose address is its last argument.
func Decodes(name string) bool { return decoderNames[name] }

// NeedsElement reports whether the named function panics if its first argument is an empty list.
func NeedsElement(callee string) bool {
	return strings.HasPrefix(callee, "slices.Max") || strings.HasPrefix(callee, "slices.Min")
}

// Drains reports whether the named function runs the iterator that it is given.
func Drains(callee string) bool {
	return callee == "slices.Collect" || callee == "maps.Collect" || callee == "slices.AppendSeq"
}
