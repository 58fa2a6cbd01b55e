package analyzers_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/txtar"

	"github.com/startuplint/startuplint/internal/check"
)

// parts is what each wiring puts together: a cache of pods, and a count that is wrong if it is taken too early.
const parts = `
type podCache struct {
	factory informers.SharedInformerFactory
	lister  listers.PodLister
	synced  cache.InformerSynced
}

func newPods() *podCache {
	factory := informers.NewSharedInformerFactory(nil, 0)
	pods := factory.Core().V1().Pods()
	return &podCache{factory, pods.Lister(), pods.Informer().HasSynced}
}

func (c *podCache) start() { c.factory.Start(nil) }
func (c *podCache) wait()  { await(c.synced) }

func await(all ...cache.InformerSynced) {
	if !cache.WaitForCacheSync(nil, all...) {
		os.Exit(1)
	}
}

func count(lister listers.PodLister) {
	pods, _ := lister.List(labels.Everything())
	os.WriteFile("count", fmt.Append(nil, len(pods)), 0o600)
}
`

// countMethod is declared only where it is used, since a function that nothing calls is an entry point.
const countMethod = "func (c *podCache) count() { count(c.lister) }\n"

var rightOnly = regexp.MustCompile(`«([^»]*)»`)

// TestWiringHidesNeitherAReadNorItsWait takes the programs of testdata/wirings.txtar. Each is right as it stands, and
// reads too early without the text in «guillemets». The name tells if the analysis cannot show the order.
func TestWiringHidesNeitherAReadNorItsWait(t *testing.T) {
	wirings, err := txtar.ParseFile("testdata/wirings.txtar")
	require.NoError(t, err)
	for _, wiring := range wirings.Files {
		t.Run(wiring.Name, func(t *testing.T) {
			run := func(replacement string) *checker.Graph {
				source := rightOnly.ReplaceAllString(string(wiring.Data), replacement)
				if strings.Contains(source, ".count") {
					source += countMethod
				}
				return analyze(t, typeCheck(t, []sourcePackage{oneFile("main", source+parts)}))
			}
			right := run("$1")
			assert.Empty(t, verdict(right))
			if worst := worstOnCaches(right); strings.HasSuffix(wiring.Name, "(unknown)") {
				assert.Equal(t, check.Unknown, worst.Verdict)
			} else {
				assert.Equal(t, check.Ordered, worst.Verdict, worst.Reason)
			}
			assert.Contains(t, verdict(run("")), "unsynced-read")
		})
	}
}

// worstOnCaches returns the cache with the worst verdict.
func worstOnCaches(graph *checker.Graph) (worst check.Thing) {
	for _, action := range graph.Roots {
		if result := action.Result.(*check.Result); result.Things != nil {
			for _, thing := range result.Things() {
				if thing.Kind == check.Cache && thing.Verdict > worst.Verdict {
					worst = thing
				}
			}
		}
	}
	return worst
}
