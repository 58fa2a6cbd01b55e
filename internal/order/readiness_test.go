package order_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

const prelude = `
var (
	pods, nodes   cache.SharedIndexInformer
	stop          chan struct{}
	verbose, fast bool
)
func read() { pods.GetStore().List() }
func prepare() error
func guess() bool
func main() {
	factory := informers.NewSharedInformerFactory(nil, 0)
	pods, nodes = factory.Core().V1().Pods().Informer(), factory.Core().V1().Nodes().Informer()
	factory.Start(stop)
	run()
}
`

// judge returns the worst verdict on the reads of the pods. WAIT in the source waits for them.
func judge(t *testing.T, source string) (*enginetest.World, order.Use) {
	w := enginetest.Main(t, prelude+strings.ReplaceAll(source, "WAIT", "cache.WaitForCacheSync(stop, pods.HasSynced)"))
	pods := w.Steps(world.List)[0].Informer
	promise := order.Promise{Tests: pods.Steps.Of(world.TestSync), Begun: func(*world.Path) bool { return true }}
	var worst order.Use
	for _, use := range order.New(w.World).Readiness(promise).Uses(w.Steps(world.List)) {
		assert.NotEmpty(t, use.Reason)
		if use.Verdict > worst.Verdict {
			worst = use
		}
	}
	return w, worst
}

func assertVerdicts(t *testing.T, want order.Verdict, programs map[string]string) {
	for name, source := range programs {
		t.Run(name, func(t *testing.T) {
			_, use := judge(t, source)
			assert.Equal(t, want.String(), use.Verdict.String(), use.Reason)
		})
	}
}

func TestOrdered(t *testing.T) {
	assertVerdicts(t, order.Ordered, map[string]string{
		"wait":       `func run() { WAIT; read() }`,
		"both arms":  `func run() { if verbose { WAIT } else { WAIT }; read() }`,
		"guard":      `func run() { if !pods.HasSynced() { return }; read() }`,
		"spin":       `func run() { for !pods.HasSynced() {}; read() }`,
		"false flag": `func run() { step(false); WAIT; step(true) }; func step(count bool) { if count { read() } }`,
		"true flag":  `func run() { sync(true); read() }; func sync(block bool) { if block { WAIT } }`,
		"checked error": `func run() { if setUp() != nil { return }; read() }
			func setUp() error { if err := prepare(); err != nil { return err }; WAIT; return nil }`,
		"all of two":   `func run() { cache.WaitForCacheSync(stop, func() bool { return nodes.HasSynced() && pods.HasSynced() }); read() }`,
		"first of two": `func run() { if synced() { read() } }; func synced() bool { return pods.HasSynced() && nodes.HasSynced() }`,
		"other mode": `type mode int
			func run() { step(0); WAIT; step(1) }; func step(m mode) { if m == 1 { read() } }`,
		"loop over a list": `func run() {
			for _, i := range []cache.SharedIndexInformer{nodes, pods} { cache.WaitForCacheSync(stop, i.HasSynced) }; read() }`,
		"all of a list": `func run() { if synced(nodes.HasSynced, pods.HasSynced) { read() } }
			func synced(tests ...func() bool) bool { all := true; for _, test := range tests { all = all && test() }; return all }`,
		"none of a list missing": `func run() { if synced(nodes.HasSynced, pods.HasSynced) { read() } }
			func synced(tests ...func() bool) bool { for _, test := range tests { if !test() { return false } }; return true }`,
		"constant timeout": `func run() { sync(time.Second); read() }; func sync(limit time.Duration) { if limit > 0 { WAIT } }`,
		"skipped if nil": `func run() {
			for _, i := range []cache.SharedIndexInformer{nodes, pods} { if i == nil { continue }; cache.WaitForCacheSync(stop, i.HasSynced) }; read() }`,
		"poll":           `func run() { wait.PollImmediate(1, 2, func() (bool, error) { return pods.HasSynced(), nil }); read() }`,
		"closed channel": `func run() { done := make(chan struct{}); go func() { WAIT; close(done) }(); <-done; read() }`,
		"sent failure": `func run() { result := make(chan error)
			go func() { if err := prepare(); err != nil { result <- err; return }; WAIT; result <- nil }()
			if <-result == nil { read() } }`,
		"group":         `func run() { var g sync.WaitGroup; g.Go(func() { prepare() }); g.Go(func() { WAIT }); g.Wait(); read() }`,
		"deferred":      `func run() { var g sync.WaitGroup; g.Add(1); go func() { defer g.Done(); WAIT }(); g.Wait(); read() }`,
		"flag":          `var ready atomic.Bool; func run() { go func() { WAIT; ready.Store(true) }(); if ready.Load() { read() } }`,
		"stored answer": `var ready atomic.Bool; func run() { go func() { ready.Store(pods.HasSynced()) }(); if ready.Load() { read() } }`,
		"latch":         `var waited bool; func run() { if !waited { WAIT; waited = true }; read() }`,
		"select beside a stop": `var done = make(chan struct{})
			func run() { go func() { WAIT; close(done) }(); if await(context.Background()) == nil { read() } }
			func await(ctx context.Context) error { select { case <-done: return nil; case <-ctx.Done(): return ctx.Err() } }`,
	})
}

func TestEarly(t *testing.T) {
	assertVerdicts(t, order.Early, map[string]string{
		"no wait":                `func run() { read(); WAIT }`,
		"one arm":                `func run() { if verbose { WAIT }; read() }`,
		"early return":           `func run() { setUp(); read() }; func setUp() { if fast { return }; WAIT }`,
		"empty loop":             `func run() { for range os.Args[1:] { WAIT }; read() }`,
		"inverted guard":         `func run() { if pods.HasSynced() { return }; read() }`,
		"only logged":            `func run() { log.Print(pods.HasSynced()); read() }`,
		"false flag":             `func run() { sync(false); read() }; func sync(block bool) { if block { WAIT } }`,
		"any of two":             `func run() { cache.WaitForCacheSync(stop, func() bool { return nodes.HasSynced() || pods.HasSynced() }); read() }`,
		"any of two, ours first": `func run() { cache.WaitForCacheSync(stop, func() bool { return pods.HasSynced() || nodes.HasSynced() }); read() }`,
		"any of a list": `func run() { if synced(nodes.HasSynced, pods.HasSynced) { read() } }
			func synced(tests ...func() bool) bool { for _, test := range tests { if test() { return true } }; return false }`,
		"select with a timeout": `func run() { done := make(chan struct{}); go func() { WAIT; close(done) }()
			select { case <-done: case <-time.After(1): }; read() }`,
		"select with a default": `func run() { done := make(chan struct{}); go func() { WAIT; close(done) }()
			select { case <-done: default: }; read() }`,
		"unjoined":            `func run() { go func() { WAIT }(); read() }`,
		"signal first":        `func run() { done := make(chan struct{}); go func() { close(done); WAIT }(); <-done; read() }`,
		"other channel":       `func run() { done := make(chan struct{}); go func() { WAIT }(); go close(done); <-done; read() }`,
		"other group":         `func run() { var g sync.WaitGroup; go func() { WAIT }(); g.Go(func() { prepare() }); g.Wait(); read() }`,
		"guard of other work": `func run() { other(); read() }; func other() { if guess() { return }; if pods.HasSynced() { prepare() } }`,
		"second caller":       `func run() { go func() { WAIT; read() }(); read() }`,
	})
}

func TestUnknown(t *testing.T) {
	assertVerdicts(t, order.Unknown, map[string]string{
		"same option":     `func run() { if verbose { WAIT }; prepare(); if verbose { read() } }`,
		"related options": `func run() { fast = !verbose; if verbose { WAIT }; if !fast { read() } }`,
		"option that is set": `type options struct{ block bool }
			func run() { sync(options{block: true}); read() }; func sync(o options) { if o.block { WAIT } }`,
		"opaque condition": `func run() { if guess() { WAIT }; read() }`,
		"optional test":    `func run() { if synced() { read() } }; func synced() bool { if guess() { return true }; return pods.HasSynced() }`,
		"failure only":     `func run() { setUp(); read() }; func setUp() { if prepare() != nil { return }; WAIT }`,
		"answer passed on": `func decide(bool) bool; func run() { if decide(pods.HasSynced()) { read() } }`,
		"two signallers": `func run() { done := make(chan struct{})
			go func() { WAIT; close(done) }(); go func() { if guess() { close(done) } }(); <-done; read() }`,
	})
}

func TestAnOrderedUseListsItsProof(t *testing.T) {
	w, use := judge(t, `func run() {
		done := make(chan struct{})
		go func() {
			WAIT // @wait
			close(done) // @close
		}()
		<-done // @receive
		read()
	}`)
	var labels []string
	for _, step := range use.Judgement.Steps {
		labels = append(labels, w.Label(step))
	}
	assert.Equal(t, []string{"wait", "close", "receive"}, labels)
}

func TestUncoveredPathsAreThoseOfTheWantedScopes(t *testing.T) {
	w := enginetest.Main(t, `
var level int
func main() {}
func read() { os.Mkdir("", os.FileMode(level)) } // @read
func Plain() { read() }
func Launches() { go read() }
func Covered() {
	level = 1 // @write
	go read()
}`)
	after, reads := order.New(w.World).After(w.At("write", world.Write)), w.At("read", world.Read)
	launching := map[string]bool{}
	all := after.UncoveredPaths(reads, func(scope *world.Frame, launches bool) bool {
		launching[scope.Func.Name] = launches
		return true
	})
	assert.Equal(t, map[string]bool{"Plain": false, "Launches": true, "Covered": true}, launching)
	assert.Len(t, all, 2)
	for i, path := range order.Uncovered(after.Paths(reads)) {
		assert.True(t, slices.Equal(path.Steps(), all[i].Steps()))
	}
	launched := after.UncoveredPaths(reads, func(_ *world.Frame, launches bool) bool { return launches })
	if assert.Len(t, launched, 1) {
		assert.Equal(t, "Launches", launched[0].Scope.Func.Name)
	}
}

func TestOrdersAreSharedOnlyForTheSameWaits(t *testing.T) {
	w, _ := judge(t, `func run() { WAIT; read(); WAIT }`)
	graph, waits, read := order.New(w.World), w.Steps(world.WaitSync), w.Steps(world.List)[0]
	assert.Equal(t, order.Early, graph.Behind(waits[1]).Of(read).Verdict)
	assert.Equal(t, order.Ordered, graph.Behind(waits[1], waits[0]).Of(read).Verdict)
	assert.Same(t, graph.Behind(waits...), graph.Behind(waits...))
}
