package report_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/informersync"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/enginetest"
)

// Both goroutines call await, and the one that reads has the longer way there.
const sharedWait = `
type app struct { pods listers.PodLister; synced cache.InformerSynced }
func main() {
	factory := informers.NewSharedInformerFactory(nil, 0)
	pods := factory.Core().V1().Pods()
	a := &app{pods.Lister(), pods.Informer().HasSynced}
	factory.Start(nil)
	go a.await()
	go a.work()
	select {}
}
func (a *app) await() { cache.WaitForCacheSync(nil, a.synced) }
func (a *app) prepare() { a.await() }
func (a *app) work() {
	a.prepare()
	a.pods.Pods("").Get("x")
}`

func resultOf(t *testing.T, source string) *check.Result {
	program := enginetest.TypeCheck(t, enginetest.Package{Name: "main", Files: []string{source}})
	return enginetest.Analyze(t, []*analysis.Analyzer{informersync.Analyzer}, program).Roots[0].Result.(*check.Result)
}

// routeOf lists what an event's route calls and launches.
func routeOf(e check.Event) string {
	var words []string
	for _, hop := range e.Route {
		words = append(words, string(hop.Runner), hop.Callee)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestAProofIsRoutedByWayOfItsUse(t *testing.T) {
	timeline := resultOf(t, sharedWait).Timeline()
	require.Len(t, timeline.Things, 1)
	use := timeline.Things[0].Uses[0]
	assert.Equal(t, "main goroutine work", routeOf(use.Event))
	require.NotEmpty(t, use.Proof)
	assert.Equal(t, "main goroutine work prepare await", routeOf(use.Proof[0]))
	require.Len(t, timeline.Launches, 2)
	assert.Equal(t, "main goroutine await", routeOf(timeline.Launches[0]))
}

func TestAMissingWaitStandsAtTheLaunch(t *testing.T) {
	use := resultOf(t, strings.Replace(sharedWait, "\ta.prepare()\n", "", 1)).Timeline().Things[0].Uses[0]
	assert.Equal(t, check.Early, use.Verdict)
	assert.Equal(t, use.Route[:2], use.Missing.Route)
}

func TestOnlyATimelineHasRoutes(t *testing.T) {
	thing := resultOf(t, sharedWait).Things()[0]
	assert.Equal(t, check.Ordered, thing.Verdict)
	assert.Empty(t, thing.Route)
	assert.Empty(t, thing.Uses[0].Route)
}

func TestAUseHasTheCallsThatWrapIt(t *testing.T) {
	wrapped := strings.Replace(sharedWait, `a.pods.Pods("").Get("x")`, `a.get() }`+"\n"+`func (a *app) get() { a.pods.Pods("").Get("x")`, 1)
	use := resultOf(t, wrapped).Things()[0].Uses[0]
	require.NotEmpty(t, use.Calls)
	assert.Equal(t, use.Line-1, use.Calls[0].Line)
}

func TestAFindingIsShownOnItsOwnPathToASharedRead(t *testing.T) {
	result := resultOf(t, `
func main() {
	factory := informers.NewSharedInformerFactory(nil, 0)
	pods := factory.Core().V1().Pods().Lister()
	factory.Start(nil)
	go first(pods)
	go second(pods)
	select {}
}
func first(pods listers.PodLister) { get(pods) }
func second(pods listers.PodLister) { get(pods) }
func get(pods listers.PodLister) {
	if _, err := pods.Pods("").Get("x"); err != nil { panic(err) }
}`)
	thing := result.Timeline().Things[0]
	paths := thing.Uses[0].Paths()
	require.Len(t, paths, 2)
	for _, path := range paths {
		f := result.All()[0]
		f.Position = path.Route[1].Position
		assert.Equal(t, routeOf(path.Event), routeOf(thing.SpoiledBy(&f)[0].Event))
	}
}
