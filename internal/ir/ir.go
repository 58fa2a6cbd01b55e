// Package ir holds the summary of a function: a small graph of the operations that bear on start-up order. It answers
// questions about one function, and prints it. It may import known.
//
// A summary holds plain data, with no syntax and no types, so a driver can free a package as soon as it is summarized.
package ir

import (
	"sync"

	"github.com/startuplint/startuplint/internal/known"
)

// A Package holds the summaries of one package's functions.
type Package struct {
	Origin
	Name string
	// Uses holds the paths of the direct imports whose summaries this package reads, sorted.
	Uses []string
	// Fills holds the paths of the imports whose registries this package's initializers may add to, sorted.
	Fills []string
	// Funcs is sorted by ID.
	Funcs []*Func
	// Embeddings is sorted by Type.
	Embeddings []Embedding

	derived    sync.Map
	storesOnce sync.Once
	stores     map[[2]string][]*Op
}

// Derived is a cache for conclusions about the package that its importers need too. It is not part of the fact.
func (p *Package) Derived() *sync.Map { return &p.derived }

// An Embedding lists the embedded fields of a struct type, through which it has further methods.
type Embedding struct {
	Type   string
	Fields []EmbeddedField
}

// An EmbeddedField is one embedded field. Indirect marks a pointer or an interface.
type EmbeddedField struct {
	Name, Type string
	Indirect   bool
}

// A Func summarizes one function, method or function literal.
type Func struct {
	// ID is "path.Func" or "path.Type.Method", with "$1" and so on added for function literals.
	ID string
	// Name is the enclosing declaration as people write it, such as "(*Daemon).Run".
	Name string
	// Receiver is the receiver's type as "path.Type", for a method.
	Receiver string
	Package  string
	File     string
	Line     int32
	Column   int32
	Duty     known.Duty
	Traits   Traits
	// Params counts the parameters, with the receiver.
	Params  int32
	Results []Result
	// Blocks are in reverse postorder. Each deferred call has a block at the end, which follows the returns that its
	// defer statement can precede.
	Blocks []Block
	Ops    []Op

	graphOnce sync.Once
	graph     *graph
}

// A Result describes one result of a function.
type Result struct {
	Class Class
	// Type is the named type that the result is, points to or lists.
	Type string
}

// Traits are the yes-or-no properties of a Func.
type Traits uint8

// The traits.
const (
	Exported Traits = 1 << iota
	Literal
	// Referenced marks a function that its own package calls or takes the value of.
	Referenced
	NeverReturns
	// PinsName marks a function that mentions a selector on an object's name.
	PinsName
)

// Is reports whether the function has any of the traits.
func (f *Func) Is(traits Traits) bool { return f.Traits&traits != 0 }

// A Block is a run of operations, Ops[First:End], without branches.
type Block struct {
	First, End Ref
	// Cond picks Succs[0] if true and Succs[1] if false. It is None where nothing is known of the choice.
	Cond         Ref
	Succs, Preds []int32
}

// A Ref is the index of an operation in its function, and stands for that operation's value.
type Ref int32

// None is an absent operand.
const None Ref = -1

// An Op is one operation. Which fields matter depends on its Kind.
type Op struct {
	Kind    Kind
	Class   Class
	Role    known.Role
	Formula known.Formula
	Shape   known.Shape
	Flags   Flags
	Block   int32
	Line    int32
	Column  int32
	// Number is a constant's value, or the index of a parameter or a result.
	Number int64
	Args   []Ref
	Name   string
	// Type is the named type that the value is, points to or lists. With an Accessor or Lister it is the resource.
	Type string
}

// A Kind tells what an Op does.
type Kind uint8

// The kinds. A struct value is represented by the address of the variable that holds it.
const (
	// Param is parameter Number. A literal's captured variables are numbered after its parameters.
	Param Kind = iota
	// Const has the value Number, which for a string is a checksum. A Resource has a Name, and so has a short string.
	Const
	// Global is the address of the package variable Name.
	Global
	// Closure is the function Name with the captured variables, or the bound receiver, in Args.
	Closure
	// Alloc makes a variable, slice, map or channel. Name is the variable's, if it has one.
	Alloc
	// Field is the address of the field Name of Args[0], whose type is Type.
	Field
	// Element is the address of the elements of Args[0]. Args[1] is the key, if any.
	Element
	// Load reads the address Args[0].
	Load
	// Store writes Args[1] to the address Args[0].
	Store
	// Append makes a slice with the elements of all Args.
	Append
	// Box puts Args[0], of type Type, in an interface whose methods Name lists.
	Box
	// Assert is Args[0] taken as Type.
	Assert
	// Phi has one operand for each predecessor of its block.
	Phi
	// Compute derives a value from Args by Formula.
	Compute
	// Extract is result Number of the call Args[0].
	Extract
	// Call calls the function Name, or Args[0] if Name is empty. A method's receiver is Args[0].
	Call
	// Print writes Args to standard output or the standard logger. It is a use of them, and no effect.
	Print
	// Send sends Args[1] on the channel Args[0].
	Send
	// Receive receives from the channel Args[0].
	Receive
	// Close closes the channel Args[0].
	Close
	// Return returns Args.
	Return
	// Halt ends the path with a panic or an exit.
	Halt
)

// Flags qualify an Op.
type Flags uint32

// The flags.
const (
	// Zero marks a constant that is nil, false, 0, empty or a zero struct.
	Zero Flags = 1 << iota
	// Tracked marks a value that can hold an informer, a function or state.
	Tracked
	// Mutable marks a Field or an Alloc that something may write after it is set up, or a Store that replaces a
	// struct behind a pointer.
	Mutable
	// Initial marks a Store that sets a variable up before anything else can see it.
	Initial
	// Partial marks a Store to an element. Args[2], if present, is the address that held the collection.
	Partial
	// Method marks a Call or a Closure whose Args[0] is a receiver.
	Method
	// Dynamic marks a method of an interface.
	Dynamic
	// Go marks a Call in a go statement.
	Go
	// Deferred marks an operation in a defer statement.
	Deferred
	// Selected marks a Send or Receive that is one case of several.
	Selected
	// Pinned marks a Call whose arguments select objects by name.
	Pinned
	// Fallible marks a Call whose last result is an error.
	Fallible
	// Foreign marks a Field or an Alloc of a library's struct, or a Call of a library's function.
	Foreign
	// Leaked marks a Field or Global whose address is used for more than reads and writes.
	Leaked
	// Tuple marks a Call with several results, or an Assert that tells whether it holds.
	Tuple
	// SaysReady marks a constant that tells a supervisor that the program is ready.
	SaysReady
	// Keyed marks an Element of a map that is selected by a key, or a Param that serves as such a key.
	Keyed
	// InTurn marks an Element of a list that a loop goes through from first to last.
	InTurn
	// Iterates marks the Call of an iterator by a range statement. Its last argument is the loop's body.
	Iterates
)

// Has reports whether the operation has any of the flags.
func (op *Op) Has(flags Flags) bool { return op.Flags&flags != 0 }

// A Class is a coarse type. For an address, it is the class of the variable.
type Class uint8

// The classes. Those from Pointer on can hold other things.
const (
	Other Class = iota
	Bool
	Number
	Text
	Time
	Duration
	Error
	Context
	Logger
	// Resource is the name of an API resource, such as a GroupVersionResource.
	Resource
	Pointer
	Interface
	Function
	Channel
	Slice
	Map
	Struct
)
