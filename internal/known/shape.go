package known

import (
	"go/types"
	"strings"
)

// A Shape is a kind of library value, told by its methods so that generated code for any resource has it too.
type Shape uint8

// The shapes.
const (
	Plain Shape = iota
	// Factory is a shared informer factory: typed, dynamic, metadata or generated.
	Factory
	// Group is a step from a factory towards an informer, such as the result of Core().V1().
	Group
	// Accessor offers an informer and its lister. Holding one registers nothing.
	Accessor
	// Informer is a shared informer, a controller or a reflector.
	Informer
	// Lister reads an informer's cache.
	Lister
	// Indexer is a store or an indexer.
	Indexer
	// Registration stands for one event handler on one informer.
	Registration
	// Checker tells through a channel that an informer or a registration has synced.
	Checker
	// Manager is a controller-runtime manager or cluster.
	Manager
	// Cache is a controller-runtime cache.
	Cache
	// CachedClient is the client of a Manager.
	CachedClient
	// StandIn is the controller of a shared informer. It answers for that informer, but does not run it.
	StandIn
	// Controller is a controller of a Manager, or its builder.
	Controller
	// Webhooks is the webhook server of a Manager, or a builder of webhooks for it.
	Webhooks
	// Gate is any gate of the gate library.
	Gate
)

// shapes lists the methods that mark each shape. The first that fits wins.
var shapes = []struct {
	shape   Shape
	methods []string
}{
	{Factory, []string{"Start", "WaitForCacheSync", "ForResource"}},
	{Factory, []string{"Start", "WaitForCacheSync", "InformerFor"}},
	{Accessor, []string{"Informer", "Lister"}},
	{Informer, []string{"HasSynced", "AddEventHandler"}},
	{Informer, []string{"Run", "LastSyncResourceVersion"}},
	{Indexer, []string{"GetByKey", "ListKeys"}},
	{Manager, []string{"GetClient", "GetAPIReader", "Start"}},
	{Cache, []string{"GetInformer", "WaitForCacheSync", "Start"}},
}

// ShapeOf returns the shape of a type and, for an Accessor or a Lister, the resource type that it serves.
// A struct outside the libraries has no shape, whatever its methods: its source says what it does.
func ShapeOf(t types.Type) (Shape, types.Type) {
	named := Named(t)
	if named == nil || named.Obj().Pkg() == nil {
		return Plain, nil
	}
	path := named.Obj().Pkg().Path()
	if (path == gatePkg || path == kubegate) && method(t, "Wait") != nil {
		return Gate, nil
	}
	if !types.IsInterface(t) && path != cachePkg {
		return Plain, nil
	}
	for _, s := range shapes {
		if !hasMethods(t, s.methods) {
			continue
		}
		switch s.shape {
		case Accessor:
			if lister := method(t, "Lister"); lister.Params().Len() == 0 && lister.Results().Len() == 1 {
				return Accessor, listed(lister.Results().At(0).Type())
			}
		case Factory:
			if method(t, "Start").Params().Len() == 1 {
				return Factory, nil
			}
		default:
			return s.shape, nil
		}
	}
	if resource := listed(t); resource != nil {
		return Lister, resource
	}
	return Plain, nil
}

// listed returns the element type of a lister's List method.
func listed(t types.Type) types.Type {
	list := method(t, "List")
	if list == nil || list.Params().Len() != 1 || list.Results().Len() != 2 ||
		!isNamed(list.Params().At(0).Type(), "k8s.io/apimachinery/pkg/labels", "Selector") {
		return nil
	}
	if slice, ok := list.Results().At(0).Type().Underlying().(*types.Slice); ok {
		return slice.Elem()
	}
	return nil
}

// An Action is what a method does to a value with a Shape.
type Action uint8

// The actions.
const (
	// Nothing that matters.
	Nothing Action = iota
	// View returns another view of the same thing. From a Factory or Group, an Accessor result picks a resource.
	View
	// Pick returns the informer, or its Accessor, for the resource that the arguments name.
	Pick
	// Register asks the factory for the informer, and returns a view of it.
	Register
	// Start runs what is registered and returns.
	Start
	// Run runs the receiver and blocks.
	Run
	// WaitForAll blocks until every started informer has synced.
	WaitForAll
	// TestSync tells whether the receiver has synced.
	TestSync
	// TestVersion asks for the version of the last list. That is a test of sync only where no queue precedes the store.
	TestVersion
	// AddIndex registers indexes.
	AddIndex
	// AddHandler registers an event handler.
	AddHandler
	// RemoveHandler takes a registration back, and neither keeps it nor waits for it.
	RemoveHandler
	// AddRunnable hands a task to a Manager.
	AddRunnable
	// AddReadyCheck, AddLiveCheck, AddEndpoint and AddWebhook give one of a Manager's servers something to answer with.
	AddReadyCheck
	AddLiveCheck
	AddEndpoint
	AddWebhook
	// Watch gives a Controller a source, with the functions that filter and map its events.
	Watch
	// AddReconciler completes a Controller.
	AddReconciler
	// Derive returns another view of a Lister, or reads it if it returns objects.
	Derive
	// Get reads one object.
	Get
	// List reads many objects.
	List
	// Fill writes to a store by hand.
	Fill
	// Open opens a gate.
	Open
	// Await blocks until a gate is open or its budget is spent.
	Await
	// Peek tells whether a gate is open, and returns its value if it has one.
	Peek
	// Refresh calls its function on a period and opens the gate with the result.
	Refresh
)

type member struct {
	shape Shape
	name  string
}

// An Effect is an Action and the shape of its result, where that is not the static type's.
type Effect struct {
	Action Action
	Result Shape
}

var effects = func() map[member]Effect {
	rows := []struct {
		shape  Shape
		effect Effect
		names  string
	}{
		{Factory, Effect{Start, Plain}, "Start StartWithContext"},
		{Factory, Effect{WaitForAll, Plain}, "WaitForCacheSync WaitForCacheSyncWithContext"},
		{Factory, Effect{Pick, Accessor}, "ForResource"},
		{Factory, Effect{Pick, Informer}, "InformerFor"},
		{Factory, Effect{Nothing, Plain}, "Shutdown InformerName"},
		{Accessor, Effect{Register, Informer}, "Informer TypedInformer"},
		{Accessor, Effect{Register, Lister}, "Lister"},
		{Informer, Effect{Run, Plain}, "Run RunWithContext ListAndWatch ListAndWatchWithContext"},
		{Informer, Effect{TestSync, Plain}, "HasSynced"},
		{Informer, Effect{TestVersion, Plain}, "LastSyncResourceVersion"},
		{Informer, Effect{AddIndex, Plain}, "AddIndexers AddTypedIndexers"},
		{Indexer, Effect{AddIndex, Plain}, "AddIndexers AddTypedIndexers"},
		{Informer, Effect{View, Checker}, "HasSyncedChecker"},
		{Informer, Effect{View, Indexer}, "GetStore GetIndexer GetTypedIndexer"},
		{Informer, Effect{View, StandIn}, "GetController"},
		{StandIn, Effect{TestSync, Plain}, "HasSynced"},
		{StandIn, Effect{View, Checker}, "HasSyncedChecker"},
		{Informer, Effect{AddHandler, Registration}, `AddEventHandler AddEventHandlerWithResyncPeriod
			AddEventHandlerWithOptions AddTypedEventHandler`},
		{Informer, Effect{RemoveHandler, Plain}, "RemoveEventHandler"},
		{Registration, Effect{TestSync, Plain}, "HasSynced"},
		{Registration, Effect{View, Checker}, "HasSyncedChecker"},
		{Checker, Effect{View, Checker}, "Done"},
		{Lister, Effect{Get, Plain}, "Get"},
		{Lister, Effect{List, Plain}, "List"},
		{Indexer, Effect{Get, Plain}, "Get GetByKey"},
		{Indexer, Effect{List, Plain}, "List ListKeys Index IndexKeys ByIndex ListIndexFuncValues ByTypedIndex TypedIndex"},
		{Indexer, Effect{Fill, Plain}, "Add Update Replace"},
		{Manager, Effect{Run, Plain}, "Start"},
		{Manager, Effect{View, CachedClient}, "GetClient"},
		{Manager, Effect{View, Cache}, "GetCache GetFieldIndexer"},
		{Manager, Effect{View, Webhooks}, "GetWebhookServer"},
		{Manager, Effect{AddReadyCheck, Plain}, "AddReadyzCheck"},
		{Manager, Effect{AddLiveCheck, Plain}, "AddHealthzCheck"},
		{Manager, Effect{AddEndpoint, Plain}, "AddMetricsExtraHandler AddMetricsServerExtraHandler"},
		{Manager, Effect{AddRunnable, Plain}, "Add"},
		{Manager, Effect{View, Checker}, "Elected"},
		{Controller, Effect{Watch, Controller}, "For Owns Watches WatchesMetadata WatchesRawSource WithEventFilter Watch"},
		{Controller, Effect{AddReconciler, Controller}, "Complete Build WithOptions"},
		{Controller, Effect{View, Controller}, "Named WithLogConstructor"},
		{Webhooks, Effect{AddWebhook, Webhooks}, `Register For WithValidator WithDefaulter WithCustomValidator
			WithCustomDefaulter WithConverter`},
		{Webhooks, Effect{View, Webhooks}, `RecoverPanic WithLogConstructor WithContextFunc WithCustomPath
			WithValidatorCustomPath WithDefaulterCustomPath`},
		{Cache, Effect{AddIndex, Plain}, "IndexField"},
		{Cache, Effect{Run, Plain}, "Start"},
		{Cache, Effect{WaitForAll, Plain}, "WaitForCacheSync"},
		{Cache, Effect{Pick, Informer}, "GetInformer GetInformerForKind"},
		{Cache, Effect{Get, Plain}, "Get"},
		{Cache, Effect{List, Plain}, "List"},
		{CachedClient, Effect{Get, Plain}, "Get"},
		{CachedClient, Effect{List, Plain}, "List"},
		{Gate, Effect{Open, Plain}, "Open Set Observe"},
		{Gate, Effect{Await, Plain}, "Wait"},
		{Gate, Effect{Peek, Plain}, "Err Get Confirm Check"},
		{Gate, Effect{View, Gate}, "Done"},
		{Gate, Effect{Refresh, Plain}, "Refresh"},
	}
	effects := map[member]Effect{}
	for _, r := range rows {
		for name := range strings.FieldsSeq(r.names) {
			effects[member{r.shape, name}] = r.effect
		}
	}
	return effects
}()

// EffectOf returns what the named method does to a value of the shape.
func EffectOf(shape Shape, name string) Effect {
	if effect, ok := effects[member{shape, name}]; ok {
		return effect
	}
	switch shape {
	case Factory, Group:
		return Effect{View, Group}
	case Lister:
		// Generated listers name the step to a namespace after the resource, and their expansions have any name.
		return Effect{Derive, Lister}
	}
	return Effect{}
}

// Named returns the named type that t is or points to, or nil.
func Named(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func isNamed(t types.Type, path, name string) bool {
	named := Named(t)
	return named != nil && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path
}

func method(t types.Type, name string) *types.Signature {
	object, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if fn, ok := object.(*types.Func); ok {
		return fn.Signature()
	}
	return nil
}

func hasMethods(t types.Type, names []string) bool {
	for _, name := range names {
		if method(t, name) == nil {
			return false
		}
	}
	return true
}
