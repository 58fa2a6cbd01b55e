package replay_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/world"
)

// podsAndNodes declares a function that returns two listers of one factory.
const podsAndNodes = `
func caches() (listers.PodLister, listers.NodeLister) {
	core := informers.NewSharedInformerFactory(nil, 0).Core().V1()
	return core.Pods().Lister(), core.Nodes().Lister()
}
`

// repeat returns n copies of the code, in which <i> stands for the copy's number and <next> for the one after it.
func repeat(n int, code string) string {
	var copies strings.Builder
	for i := range n {
		copies.WriteString(strings.NewReplacer("<i>", fmt.Sprint(i), "<next>", fmt.Sprint(i+1)).Replace(code))
	}
	return copies.String()
}

// gaps gives the reason for each informer that has a gap, by its name.
func gaps(t *testing.T, w *enginetest.World) map[string]string {
	reasons := map[string]string{}
	for _, informer := range w.Informers {
		if gap := informer.Gap; gap != nil {
			assert.Positive(t, gap.At.Position().Line)
			reasons[informer.Name] = gap.Reason
		}
	}
	return reasons
}

func TestCrowdsHideNoRead(t *testing.T) {
	const counter = `
type part interface{ run(listers.PodLister) }
type idle struct{ n int }
func (*idle) run(listers.PodLister) {}
type counter struct{ n int }
func (*counter) run(pods listers.PodLister) { count(pods) }
func count(pods listers.PodLister) { pods.List(nil) } // @read
func timed(work func()) { work() }
type job struct{ work func(listers.PodLister) }
func newJob(work func(listers.PodLister)) *job { return &job{work} }
`
	for name, body := range map[string]string{
		"a new type after many objects": "for _, p := range []part{" + repeat(40, "&idle{},") + "&counter{}} { p.run(pods) }",
		"a new function after many":     "for _, j := range []*job{" + repeat(40, "newJob(func(listers.PodLister) {}),") + "newJob(count)} { j.work(pods) }",
		"a helper that is called often": repeat(400, "{ n := 0; timed(func() { n++ }) }\n") + "timed(func() { count(pods) })",
		"a helper that nests":           repeat(8, "timed(func() {") + "count(pods)" + repeat(8, "})"),
	} {
		t.Run(name, func(t *testing.T) {
			w := enginetest.Main(t, podsAndNodes+counter+"func main() { pods, _ := caches()\n"+body+"\n}")
			assert.False(t, w.At("read", world.List)[0].Informer.Given)
			assert.Empty(t, gaps(t, w))
		})
	}
}

func TestWaitCoversAnyNumberOfInformers(t *testing.T) {
	w := enginetest.Main(t, "func main() {\nvar all []cache.InformerSynced\n"+
		repeat(600, "all = append(all, informers.NewSharedInformerFactory(nil, 0).Core().V1().Pods().Informer().HasSynced)\n")+
		"cache.WaitForCacheSync(nil, all...) // @wait\n}")
	assert.Len(t, w.At("wait", world.TestSync), 600)
}

func TestLimitLeavesAGapOnJustWhatItHides(t *testing.T) {
	chain := func(n int) string {
		return podsAndNodes + repeat(n, "func pass<i>(pods listers.PodLister) { pass<next>(pods) }\n") +
			fmt.Sprintf("func pass%d(pods listers.PodLister) { pods.List(nil) }\n", n) +
			"func main() { pods, nodes := caches(); pass0(pods); nodes.List(nil) }"
	}
	assert.Empty(t, gaps(t, enginetest.Main(t, chain(100))))
	assert.Equal(t, map[string]string{"Pod": "the calls here nest too deeply to follow"}, gaps(t, enginetest.Main(t, chain(5100))))
}

func TestRecursionOnTheSameCachesLeavesNoGap(t *testing.T) {
	w := enginetest.Main(t, podsAndNodes+`
type visit struct{ pods listers.PodLister; from *visit }
func descend(v *visit) { v.pods.List(nil); descend(&visit{v.pods, v}) }
func main() { pods, _ := caches(); descend(&visit{pods: pods}) }`)
	assert.Empty(t, gaps(t, w))
}

func TestVariablesThatACrowdLeavesOutHaveAGap(t *testing.T) {
	w := enginetest.Main(t, `
type box struct{ rows map[string]int }
func main() {
	first, late := &box{}, &box{}
	go func() {
		first.rows = nil // @first
		late.rows = nil // @late
	}()
	for _, b := range []*box{first, `+repeat(20, "{},")+`late} { b.rows["a"]++ }
}`)
	assert.Nil(t, w.At("first", world.Write)[0].Object.Gap)
	gap := w.At("late", world.Write)[0].Object.Gap
	require.NotNil(t, gap)
	assert.Contains(t, gap.Reason, "too many objects")
}

func TestPackageThatAFactDropsLeavesAGap(t *testing.T) {
	program := []enginetest.Package{{Name: "far", Files: []string{"func Count(pods listers.PodLister) { pods.List(nil) }"}}}
	for i := range 510 {
		program = append(program, enginetest.Package{Name: fmt.Sprint("a", i), Files: []string{"func Start() {}"}})
	}
	program = append(program, enginetest.Package{Name: "hub", Files: []string{
		"func Idle() {\n" + repeat(510, "a<i>.Start()\n") + "}\nfunc Count(pods listers.PodLister) { far.Count(pods) }",
	}})
	w := enginetest.Main(t, podsAndNodes+"func main() { pods, _ := caches(); hub.Count(pods) }", program...)
	assert.Equal(t, map[string]string{"Pod": "the program has too many packages to follow this call"}, gaps(t, w))
}

func TestInformerThatACrowdedOutObjectGetsLaterStaysInSight(t *testing.T) {
	w := enginetest.Main(t, podsAndNodes+`
type box struct{ pods listers.PodLister }
func main() {
	late := &box{}
	all := []*box{`+repeat(20, "{},")+`late}
	late.pods, _ = caches()
	all[len(os.Args)].pods.List(nil)
}`)
	assert.Equal(t, []string{"Pod"}, names(w.Steps(world.List)))
	assert.Empty(t, gaps(t, w))
}

func TestCallsPastTheLimitShareAFrameThatHasTheirInformers(t *testing.T) {
	program := func(last string) string {
		return podsAndNodes + `
type job struct{ lister any }
func (j *job) run() { if pods, ok := j.lister.(listers.PodLister); ok { pods.List(nil) } }
func main() { pods, nodes := caches(); nodes.List(nil)
` + repeat(700, "(&job{pods}).run()\n") + "(&job{" + last + "}).run() }"
	}
	assert.Empty(t, gaps(t, enginetest.Main(t, program("pods"))))
	assert.Equal(t, []string{"Node"}, slices.Collect(maps.Keys(gaps(t, enginetest.Main(t, program("nodes"))))))
}

func TestControllersOfOneBuilderStayApart(t *testing.T) {
	w := enginetest.Main(t, "func main() {\n"+repeat(120, `{
		pods := `+podFactory+`.Core().V1().Pods()
		go kit.New().Named("<i>").After(pods.Informer().HasSynced).Doing(func() { pods.Lister().List(nil) }).Run()
	}
	`)+"}", enginetest.Package{Name: "kit", Files: []string{`
type Builder struct{ name string; syncs []cache.InformerSynced; work func() }
func New() *Builder { return &Builder{} }
func (b *Builder) Named(name string) *Builder { b.name = name; return b }
func (b *Builder) After(syncs ...cache.InformerSynced) *Builder { b.syncs = append(b.syncs, syncs...); return b }
func (b *Builder) Doing(work func()) *Builder { b.work = work; return b }
func (b *Builder) Run() { cache.WaitForCacheSync(nil, b.syncs...); b.work() }`}})
	assert.Empty(t, gaps(t, w))
	assert.Len(t, w.Steps(world.List), 120)
	for _, wait := range w.Steps(world.WaitSync) {
		assert.Len(t, wait.Siblings().Of(world.Call, world.TestSync), 1)
	}
}

func TestLargeCallIsNotPlayedAgainForAnotherContext(t *testing.T) {
	w := enginetest.Main(t, repeat(300, "func part<i>() {}\n")+`
func run(ctx context.Context) { `+podFactory+`.Start(ctx.Done())
`+repeat(300, "part<i>()\n")+`}
func main() {
	ctx, cancel := context.WithCancel(context.Background())
	go cancel()
	run(ctx)
	run(context.Background())
}`)
	assert.Len(t, w.Factories, 1)
}

func TestHandlerIsLaunchedAtTheFirstFewStartsOnly(t *testing.T) {
	w := enginetest.Main(t, `
func main() {
	factory := `+podFactory+`
	factory.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) {}})
	factory.Start(nil) // @first
	`+repeat(100, "factory.Start(nil)\n")+`}`)
	assert.Len(t, w.Steps(world.Start), 101)
	assert.Len(t, w.At("first", world.Launch), 1)
	assert.Len(t, w.Steps(world.Launch), 8)
}
