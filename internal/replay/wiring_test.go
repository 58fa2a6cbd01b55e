package replay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/world"
)

// names lists the informers of the steps.
func names(steps world.Steps) (all []string) {
	for _, step := range steps {
		all = append(all, step.Informer.Name)
	}
	return all
}

func TestMapKeySelectsItsOwnInformer(t *testing.T) {
	w := enginetest.Main(t, `
var podKey, nodeKey = os.Getenv("A"), os.Getenv("B")
func main() {
	core := informers.NewSharedInformerFactory(nil, 0).Core().V1()
	pods, nodes := core.Pods().Informer(), core.Nodes().Informer()
	byName := map[string]cache.SharedIndexInformer{"pods": pods, "nodes": nodes}
	byName["nodes"].HasSynced() // @constant
	byName[os.Args[1]].HasSynced() // @computed
	for _, each := range byName {
		each.HasSynced() // @range
	}
	byVariable := map[string]cache.SharedIndexInformer{podKey: pods, nodeKey: nodes}
	byVariable[podKey].HasSynced() // @variable
	byVariable["pods"].HasSynced() // @mixed
	byName[os.Args[2]] = core.Secrets().Informer()
	byName["nodes"].HasSynced() // @later
}`)
	for label, want := range map[string][]string{
		"constant": {"Node"}, "computed": {"Pod", "Node"}, "range": {"Pod", "Node"},
		"variable": {"Pod"}, "mixed": {"Pod", "Node"}, "later": {"Node", "Secret"},
	} {
		assert.ElementsMatch(t, want, names(w.At(label, world.TestSync)), label)
	}
}

func TestOnlyALoopOverAListOrdersItsEntries(t *testing.T) {
	for loop, ordered := range map[string]bool{
		"for _, step := range []func(){first, second} { step() }":                    true,
		"all := []func(){first, second}; for i := 0; i < len(all); i++ { all[i]() }": true,
		"for _, step := range []func(){first, second} { go step() }":                 false,
		"for _, step := range []func(){first, second} { go func() { step() }() }":    false,
		"for _, step := range map[int]func(){1: first, 2: second} { step() }":        false,
		"[]func(){first, second}[len(os.Args)]()":                                    false,
	} {
		w := enginetest.Main(t, `
func first() { os.Remove("a") } // @first
func second() { os.Remove("b") } // @second
func main() {`+loop+`}`)
		caller := func(label string) *world.Step {
			return w.Frames[len(w.Frames)-map[string]int{"first": 2, "second": 1}[label]].Callers[0]
		}
		assert.Equal(t, "first", caller("first").Callee.Func.Name, loop)
		assert.Equal(t, ordered, caller("first").Precedes(caller("second")), loop)
	}
}

func TestRegistryHasWhatOtherPackagesAddAtInit(t *testing.T) {
	w := enginetest.Main(t, podsAndNodes+`
var _ = plugin.Name
func main() { pods, _ := caches(); registry.RunAll(pods) }`,
		enginetest.Package{Name: "registry", Files: []string{`
var all = map[string]func(listers.PodLister){}
func Add(name string, run func(listers.PodLister)) { all[name] = run }
func RunAll(pods listers.PodLister) { for _, run := range all { run(pods) } }`}},
		enginetest.Package{Name: "plugin", Files: []string{`
const Name = "count"
func init() { registry.Add(Name, func(pods listers.PodLister) { pods.List(nil) }) }`}})
	assert.Equal(t, []string{"Pod"}, names(w.Steps(world.List)))
}

func TestLibrariesCallBackWithTheElements(t *testing.T) {
	for _, use := range []string{
		"for each := range slices.Values(all) { each.HasSynced() }",
		"slices.ContainsFunc(all, func(each cache.SharedIndexInformer) bool { return !each.HasSynced() })",
		"slices.DeleteFunc(all, func(cache.SharedIndexInformer) bool { return false })[0].HasSynced()",
	} {
		w := enginetest.Main(t, `func main() {
			all := []cache.SharedIndexInformer{informers.NewSharedInformerFactory(nil, 0).Core().V1().Pods().Informer()}
			`+use+"}")
		assert.Equal(t, []string{"Pod"}, names(w.Steps(world.TestSync)), use)
		assert.False(t, w.Informers[0].Escaped, use)
		assert.Empty(t, w.Steps(world.Offer), use)
	}
}

// podFactory is an expression that makes a factory, and podLister one that takes a lister from the variable factory.
const (
	podFactory = "informers.NewSharedInformerFactory(nil, 0)"
	podLister  = "factory.Core().V1().Pods().Lister()"
)

func TestLibraryIsPlayedAsItsRegisteredFunctionBuildsIt(t *testing.T) {
	w := enginetest.Replay(t, enginetest.Package{Name: "registry", Files: []string{`
type Part interface{ Build(informers.SharedInformerFactory); Work() }
type Runner struct{ part Part }
func (r *Runner) Run() { r.part.Work() }
func Wrap(part Part, factory informers.SharedInformerFactory) *Runner { part.Build(factory); return &Runner{part} }
var all []func(informers.SharedInformerFactory) *Runner
func Add(build func(informers.SharedInformerFactory) *Runner) { all = append(all, build) }`}},
		enginetest.Package{Name: "plugin", Files: []string{`
type counter struct{ pods listers.PodLister }
func (c *counter) Build(factory informers.SharedInformerFactory) { c.pods = ` + podLister + ` }
func (c *counter) Work() { c.pods.List(nil) } // @read
func init() {
	registry.Add(func(factory informers.SharedInformerFactory) *registry.Runner { return registry.Wrap(&counter{}, factory) })
}`}})
	reads := w.At("read", world.List)
	require.Len(t, reads, 1)
	assert.Equal(t, "(*Runner).Run", reads[0].Frame.Callers[0].Func().Name)
}

func TestGetterGivesTheSameInformerWhenAskedTheSame(t *testing.T) {
	w := enginetest.Replay(t, enginetest.Package{Name: "part", Files: []string{`
type Factories interface{ For(namespace string) informers.SharedInformerFactory }
func Run(all Factories, namespace string) {
	all.For("a").Core().V1().Pods().Informer().HasSynced() // @a
	all.For("a").Core().V1().Pods().Lister().List(nil) // @a
	all.For(namespace).Core().V1().Pods().Informer().HasSynced() // @own
	all.For(namespace).Core().V1().Pods().Lister().List(nil) // @own
	all.For("b").Core().V1().Pods().Lister().List(nil) // @b
}`}})
	read := func(label string) *world.Informer { return w.At(label, world.List)[0].Informer }
	assert.Same(t, read("a"), w.At("a", world.TestSync)[0].Informer)
	assert.Same(t, read("own"), w.At("own", world.TestSync)[0].Informer)
	assert.NotSame(t, read("a"), read("b"))
	assert.NotSame(t, read("a"), read("own"))
}

func TestCommandIsOfferedOnlyIfTheProgramDoesNotExecuteIt(t *testing.T) {
	for end, offers := range map[string]int{"root.Execute()": 0, "": 1} {
		w := enginetest.Main(t, `func main() {
			root := &cobra.Command{Run: func(*cobra.Command, []string) { os.Remove("a") }}
			root.SetHelpFunc(nil)
			cobra.MarkFlagRequired(root, "name")
			`+end+"}")
		assert.Len(t, w.Steps(world.Offer), offers, end)
	}
}

func TestPluginsThatReflectionSortsAreCalled(t *testing.T) {
	w := enginetest.Main(t, `
type filter interface{ Filter() }
type byPods struct{ pods listers.PodLister }
func (b *byPods) Filter() { b.pods.List(nil) }
func main() {
	factory := `+podFactory+`
	var filters []filter
	list := reflect.ValueOf(&filters).Elem()
	list.Set(reflect.Append(list, reflect.ValueOf(&byPods{`+podLister+`})))
	for _, f := range filters {
		f.Filter() // @call
	}
}`)
	assert.True(t, w.At("call", world.Call)[0].Reaches(world.Is(world.List)))
}

func TestAssertionKeepsTheListerOfItsResource(t *testing.T) {
	w := enginetest.Main(t, podsAndNodes+`func main() {
		pods, nodes := caches()
		[]any{pods, nodes}[len(os.Args)].(listers.NodeLister).List(nil)
	}`)
	assert.Equal(t, []string{"Node"}, names(w.Steps(world.List)))
}

func TestGoroutineSeesTheInformerThatALaterOneStores(t *testing.T) {
	w := enginetest.Main(t, `
type shelf struct{ pods listers.PodLister }
func main() {
	s, factory := &shelf{}, `+podFactory+`
	go func() { s.pods.List(nil) }()
	nodes := factory.Core().V1().Nodes().Informer()
	nodes.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { s.pods = `+podLister+` }})
	factory.Start(nil)
}`)
	assert.Equal(t, []string{"Pod"}, names(w.Steps(world.List)))
	assert.False(t, w.Steps(world.List)[0].Informer.Given)
}

func TestOnlyAGoroutineLosesWhatItEntersInARegistry(t *testing.T) {
	for statement, lost := range map[string]bool{"enter(all)": false, "go enter(all)": true} {
		w := enginetest.Main(t, `
func enter(all map[string]informers.SharedInformerFactory) {
	if all[os.Args[0]] == nil {
		all[os.Args[0]] = `+podFactory+`
	}
}
func main() { all := map[string]informers.SharedInformerFactory{}; `+statement+"}")
		assert.Equal(t, lost, w.Factories[0].Lost, statement)
	}
}

func TestInformerInAGivenObjectOfAnotherPackageIsExposed(t *testing.T) {
	w := enginetest.Replay(t, enginetest.Package{Name: "kit", Files: []string{`
type Runner struct{ factories []informers.SharedInformerFactory }
func (r *Runner) Add(factory informers.SharedInformerFactory) { r.factories = append(r.factories, factory) }`}},
		enginetest.Package{Name: "part", Files: []string{"func Watch(r *kit.Runner) { r.Add(" + podFactory + ") }"}})
	assert.True(t, w.Factories[0].Exposed)
}
