package caches_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// started makes two informers, and leaves the rest to run.
const started = `
var (
	pods, nodes cache.SharedIndexInformer
	stop        chan struct{}
	queue       workqueue.TypedRateLimitingInterface[string]
)
func main() {
	factory := informers.NewSharedInformerFactory(nil, 0)
	pods, nodes = factory.Core().V1().Pods().Informer(), factory.Core().V1().Nodes().Informer()
	queue = workqueue.NewTypedRateLimitingQueue[string](nil)
	factory.Start(stop)
	run()
}
func on(informer cache.SharedIndexInformer, do func(any)) { informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: do}) }
`

// readCache returns the cache that the line labelled "read" reads.
func readCache(w *enginetest.World) *caches.Cache {
	return caches.Gather(order.New(w.World), w.At("read", world.Get, world.List)[0].Informer)
}

func worstUse(t *testing.T, c *caches.Cache) (worst order.Use) {
	require.NotEmpty(t, c.Uses())
	for _, use := range c.Uses() {
		if use.Verdict > worst.Verdict {
			worst = use
		}
	}
	return worst
}

func TestWhatElseDecidesAVerdict(t *testing.T) {
	for name, c := range map[string]struct {
		want           order.Verdict
		reason, source string
	}{
		"own handler": {order.Ordered, "own event handler", `func run() { on(pods, func(any) {
			pods.GetStore().List() // @read
		}) }`},
		"handler of another": {order.Early, "nothing", `func run() { on(nodes, func(any) {
			pods.GetStore().List() // @read
		}) }`},
		"own key": {order.Ordered, "key", `func run() { on(pods, func(o any) { queue.Add(fmt.Sprint(o)) })
			for { key, _ := queue.Get(); pods.GetStore().GetByKey(key) } // @read
		}`},
		"list in a worker": {order.Early, "nothing", `func run() { on(pods, func(o any) { queue.Add(fmt.Sprint(o)) })
			for { queue.Get(); pods.GetStore().List() } // @read
		}`},
		"launched under the wait's lock": {order.Ordered, "lock", `var mu sync.Mutex
			func run() { mu.Lock()
				go func() { mu.Lock(); pods.GetStore().List(); mu.Unlock() }() // @read
				cache.WaitForCacheSync(stop, pods.HasSynced); mu.Unlock() }`},
		"published after the wait": {order.Ordered, "sets only once it is ready", `var stores = map[string]cache.Store{}
			func run() { go func() { cache.WaitForCacheSync(stop, pods.HasSynced); stores["pods"] = pods.GetStore() }()
				if store, ok := stores["pods"]; ok { store.List() } // @read
			}`},
		"collected from an iterator": {order.Early, "nothing", `func run() { slices.Collect(func(func(int) bool) {
			pods.GetStore().List() // @read
		}) }`},
		"any one synced": {order.Early, "nothing", `func run() { all := []cache.SharedIndexInformer{pods, nodes}
			if slices.ContainsFunc(all, func(each cache.SharedIndexInformer) bool { return each.HasSynced() }) {
				pods.GetStore().List() // @read
			} }`},
		"checked wait under an option": {order.Early, "can skip", `func run() {
			if len(os.Args) > 1 { if !cache.WaitForCacheSync(stop, pods.HasSynced) { return } }
			pods.GetStore().List() // @read
		}`},
		"wait for each of some files": {order.Early, "can skip", `func run() { files, _ := os.ReadDir("pins")
			for range files { cache.WaitForCacheSync(stop, pods.HasSynced) }
			pods.GetStore().List() // @read
		}`},
		"one of several": {order.Unknown, "one of several", `func run() {
			cache.WaitForCacheSync(stop, nodes.HasSynced)
			map[string]cache.SharedIndexInformer{"pods": pods, "nodes": nodes}[os.Args[1]].GetStore().List() // @read
		}`},
		"one of several, and no wait": {order.Early, "nothing", `func run() {
			map[string]cache.SharedIndexInformer{"pods": pods, "nodes": nodes}[os.Args[1]].GetStore().List() // @read
		}`},
		"uncalled function": {order.Ordered, "only tests", `func run() {}
			func dump() { pods.GetStore().List() } // @read`},
		"handed to unseen code": {order.Unknown, "settings", `func prepare(cache.SharedIndexInformer)
			func run() { prepare(pods); pods.GetStore().List() } // @read`},
	} {
		t.Run(name, func(t *testing.T) {
			use := worstUse(t, readCache(enginetest.Main(t, started+c.source)))
			assert.Equal(t, c.want.String(), use.Verdict.String())
			assert.Contains(t, use.Reason, c.reason)
		})
	}
}

func TestALibraryCannotJudgeWhatItIsHanded(t *testing.T) {
	w := enginetest.Replay(t, enginetest.Package{Name: "census", Files: []string{`
		func Count(pods listers.PodLister) { pods.List(labels.Everything()) } // @read`}})
	use := worstUse(t, readCache(w))
	assert.Equal(t, order.Unknown, use.Verdict)
	assert.Contains(t, use.Reason, "name the main package")
}

func TestOneWaitMeetsTheNeedsThatFollowIt(t *testing.T) {
	w := enginetest.Main(t, started+`func run() {
		factory := informers.NewSharedInformerFactory(nil, 0)
		store := factory.Core().V1().Pods().Informer().GetStore()
		factory.Start(stop)
		store.List() // @read
		store.List() // @urgent
		store.List() // @last
	}`)
	c := readCache(w)
	var needs []caches.Need
	for _, use := range c.Uses() {
		cause := c.CauseOf(use)
		needs = append(needs, caches.Need{Cache: c, Cause: &cause, Urgent: w.Label(use.Step) == "urgent"})
	}
	caches.Merge(needs)
	var lines []string
	for _, need := range needs {
		lines = append(lines, w.Label(need.Cause.Step))
	}
	assert.Equal(t, []string{"read", "urgent", "urgent"}, lines)
}

func TestAnInformerStartedOnDemandIsWaitedForThere(t *testing.T) {
	w := enginetest.Main(t, `var pods cache.SharedIndexInformer
		func ensure(name string) {
			if name != "" {
				pods = informers.NewSharedInformerFactory(nil, 0).Core().V1().Pods().Informer()
				go pods.Run(nil)
			}
		}
		func main() {
			for _, name := range os.Args { ensure(name) }
			pods.GetStore().List() // @read
		}`)
	c := readCache(w)
	assert.Equal(t, caches.WaitAfterStart, c.CauseOf(worstUse(t, c)).Remedy)
}

func TestAKeyFromTheTableItselfIsNeverMissing(t *testing.T) {
	for keys, early := range map[string]bool{"name := range r.counts": false, "_, name := range os.Args": true} {
		w := enginetest.Main(t, started+`type register struct{ counts map[string]*int }
			func run() {
				r := &register{counts: map[string]*int{}}
				on(pods, func(pod any) { r.counts[fmt.Sprint(pod)] = new(int) })
				cache.WaitForCacheSync(stop, pods.HasSynced)
				pods.GetStore().List() // @read
				for `+keys+` {
					if r.counts[name] == nil { os.Remove(name) } // @lookup
				}
			}`)
		derived := caches.NewDeriver().From(readCache(w))
		require.Len(t, derived, 1)
		isLookup := func(use order.Use) bool { return w.Label(use.Step) == "lookup" }
		assert.Equal(t, early, slices.ContainsFunc(derived[0].EarlyUses(), isLookup), keys)
	}
}

func TestAnInformerThatIsFilledByHandNeedsNoStart(t *testing.T) {
	for fill, lacks := range map[string]bool{"": true, "store.Add(nil)": false} {
		w := enginetest.Main(t, `func main() {
			store := informers.NewSharedInformerFactory(nil, 0).Core().V1().Pods().Informer().GetStore()
			`+fill+`
			store.List() // @read
		}`)
		assert.Equal(t, lacks, readCache(w).LacksStart(), fill)
	}
}

func TestHandlersRelyOnAnInformerThatIsLeftOutAmongOthers(t *testing.T) {
	for start, relied := range map[string]bool{"go nodes.Run(nil)": true, "_ = nodes": false} {
		w := enginetest.Main(t, `func main() {
			nodes := cache.NewSharedIndexInformer(nil, &corev1.Node{}, 0, nil)
			pods := cache.NewSharedIndexInformer(nil, &corev1.Pod{}, 0, nil) // @pods
			pods.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(pod any) { log.Print(pod) }})
			`+start+`
		}`)
		c := caches.Gather(order.New(w.World), w.At("pods", world.Create)[0].Informer)
		assert.Equal(t, relied, len(c.Dependents()) > 0, start)
	}
}

func TestAPollMayStandForAHandlerThatIsAskedElsewhere(t *testing.T) {
	for ask, early := range map[string]bool{"_ = added": true, "go func() { report(added.HasSynced()) }()": false} {
		w := enginetest.Main(t, started+`var names = map[string]bool{}
			func report(bool)
			func isBuilt() (bool, error)
			func run() {
				added, _ := pods.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(pod any) { names[fmt.Sprint(pod)] = true }})
				`+ask+`
				cache.WaitForCacheSync(stop, pods.HasSynced)
				pods.GetStore().List() // @read
				wait.Poll(time.Second, time.Minute, isBuilt)
				if !names["one"] { os.Remove("one") }
			}`)
		derived := caches.NewDeriver().From(readCache(w))
		require.Len(t, derived, 1)
		assert.Equal(t, early, len(derived[0].EarlyUses()) > 0, ask)
	}
}

func TestAWaitThatHoldsBackTheStart(t *testing.T) {
	for launch, hangs := range map[string]bool{"": true, "go": false} {
		w := enginetest.Main(t, `func main() { factory := informers.NewSharedInformerFactory(nil, 0)
			pods := factory.Core().V1().Pods().Informer()
			`+launch+` func() { cache.WaitForCacheSync(nil, pods.HasSynced)
				pods.GetStore().List() // @read
			}()
			factory.Start(nil) }`)
		wait, _ := readCache(w).Deadlock()
		assert.Equal(t, hangs, wait != nil, launch)
	}
}

func TestWhoeverReadsAnInformerHasRequestedIt(t *testing.T) {
	for start, mayNotRun := range map[string]bool{"factory.Start(nil)": false, "if len(os.Args) > 2 { factory.Start(nil) }": true} {
		c := readCache(enginetest.Main(t, `func main() { factory := informers.NewSharedInformerFactory(nil, 0)
			var store cache.Store
			if len(os.Args) > 1 { store = factory.Core().V1().Pods().Informer().GetStore() }
			`+start+`
			store.List() // @read
		}`))
		use := worstUse(t, c)
		assert.Equal(t, mayNotRun, c.MayNotRunFor(use, c.CauseOf(use)), start)
	}
}

func TestATimeoutAmongJoinedErrorsCanBeIgnored(t *testing.T) {
	for reaction, ignored := range map[string]int{"klog.Info(err)": 1, "return": 0} {
		w := enginetest.Main(t, `func sync(factory informers.SharedInformerFactory) error {
				limit, _ := context.WithTimeout(context.Background(), time.Second)
				var errs []error
				for _, ok := range factory.WaitForCacheSync(limit.Done()) { if !ok { errs = append(errs, errors.New("late")) } }
				return errors.Join(errs...) }
			func main() { factory := informers.NewSharedInformerFactory(nil, 0)
				pods := factory.Core().V1().Pods().Informer(); factory.Start(nil)
				if err := sync(factory); err != nil { `+reaction+` }
				pods.GetStore().List() // @read
			}`)
		assert.Len(t, readCache(w).IgnoredWaits(), ignored, reaction)
	}
}
