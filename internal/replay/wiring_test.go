package replay_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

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
