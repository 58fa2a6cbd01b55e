package replay

import (
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A player builds one World.
type player struct {
	*world.World
	declared known.Declared
	objects  int32
	// shared finds the frame for a function and its arguments.
	shared map[frameKey]*world.Frame
	// largeFrames finds a large call by its arguments other than contexts.
	largeFrames map[frameKey]*world.Frame
	played      map[*world.Frame]*playing
	views       map[viewKey]*object
	informers   map[informerKey]*world.Informer
	// started holds the informers and factories that have been started so far.
	started       map[viewKey]bool
	handlers      map[*world.Handler]*pendingHandler
	managers      map[*world.Factory]*manager
	contextValues map[contextKey]objectSet
	hookServers   map[*object]*hookServer
	usage         map[*ir.Func]*usage
	funcs         map[string]*ir.Func
	globals       map[string]*object
	typicals      map[string]*object
	constants     map[constantKey]*object
	deadlines     map[*ir.Op]*object
	// made lists, by type, the structs that the package's entry points have allocated.
	made        map[string][]madeObject
	initialized map[string]bool
	// entry is the entry point being played, and current the innermost function.
	entry   *world.Frame
	current *ir.Func
	depth   int
	// returned holds the results of the entry points, and receivers what they are called on.
	returned, receivers objectSet
	// stacked counts the frames of each package on the stack.
	stacked map[string]int
	// initializing counts the dependencies' initializers on the stack. What they store is a variable's first value.
	initializing int
	// budget is how many more operations may be played.
	budget int
	// later holds work for the end of the entry point, when its objects are complete, and finally for the very end.
	later, finally []func()
	// active is the innermost frame that is being played, if any.
	active *activation
	// stack is the room for the values of the frames that are being played.
	stack []objectSet
	// tables holds the elements of the lists that the loops on the stack are going through.
	tables objectSet
	// initializers holds the functions that run before any command.
	initializers objectSet
	// reflected holds the program's objects that hold informers and have been handed to reflection.
	reflected objectSet
	keys      map[constantKey]*object
	answered  map[question]objectSet
	outlines  map[sort]*object
	contexts  map[*ir.Op][]objectSet
	// fillers and dropped cache the Program's answers.
	fillers map[string][]string
	dropped map[string]bool
	// starving tells that a goroutine has missed the first informer in a variable.
	starving bool
	// launched is the innermost launch on the stack, if any.
	launched *launchPoint
	// cutShort is where the budget ran out, if it did.
	cutShort *world.Gap
}

type constantKey struct {
	number int64
	name   string
}
