package drivers

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

func corpus(t *testing.T) project {
	return kubernetesProject(t, "example.com/app", checktest.Read(t, "testdata/corpus.txtar"))
}

func TestCorpus(t *testing.T) {
	assert.Equal(t, map[string][]string{
		"inventory/cmd/wrong": {"unsynced-read"},
		"health/wrong":        {"early-reporter"},
		"zone/wrong":          {"poll-in-getter"},
		"inhouse/wrong":       {"poll-under-lock"},
		"directives":          {"bad-directive", "bad-directive", "bad-directive", "poll-under-lock"},
		"fixable":             {"unsynced-read"},
	}, checksByFolder(corpus(t).standalone(t)))
}

func TestDriversAgree(t *testing.T) {
	p := corpus(t)
	addExamples(t, p)
	want := p.standalone(t)
	require.NotEmpty(t, want)
	assert.Equal(t, want, p.standalone(t), "a second run")
	assert.Equal(t, want, p.vet(t, "./..."), "go vet")
	assert.Equal(t, withoutTraces(want), p.golangci(t, "./..."), "golangci-lint")
}

// With one package named, all that it needs from the others must arrive as facts.
func TestDriversAgreeOnOnePackage(t *testing.T) {
	p := corpus(t)
	patterns := []string{"./inventory/cmd/wrong", "./health/wrong", "./zone/wrong"}
	want := p.standalone(t, patterns...)
	require.Len(t, want, len(patterns))
	assert.Subset(t, p.standalone(t), want)
	assert.Equal(t, want, p.vet(t, patterns...), "go vet")
	assert.Equal(t, withoutTraces(want), p.golangci(t, patterns...), "golangci-lint")
}

func TestDriversAgreeOnTheAgents(t *testing.T) {
	p := kubernetesProject(t, integrationModule, "")
	require.NoError(t, os.CopyFS(filepath.Join(p.dir, "examples"), os.DirFS("../examples")))
	want := p.standalone(t, "./examples/...")
	checks := map[string][]string{}
	for _, f := range want {
		agent := strings.Split(f.Place, string(filepath.Separator))[1]
		checks[agent] = append(checks[agent], f.check())
	}
	assert.Subset(t, checks["broken"], []string{"empty-cache", "early-reporter", "poll-in-getter"})
	assert.Subset(t, checks["variants"], []string{"unsynced-read", "swallowed-wait"})
	assert.Empty(t, checks["fixed"])
	assert.Equal(t, want, p.vet(t, "./examples/..."), "go vet")
}

func TestFixCuresTheFinding(t *testing.T) {
	p := corpus(t)
	patch := p.run(t, startuplint(t), "-diff", "./fixable")
	assert.Equal(t, 1, patch.status)
	assert.Regexp(t, `(?m)^\+.*WaitForCacheSync.*c\.podsSynced`, patch.stdout)

	require.Zero(t, p.run(t, startuplint(t), "-fix", "./fixable").status)
	assert.Empty(t, p.standalone(t, "./fixable"))
	assert.Equal(t, outcome{}, p.run(t, "gofmt", "-l", "fixable"))
}

// droppingWorker gets only the keys that its informer's handler enqueues, and drops one that is missing.
const droppingWorker = `package follow

import (
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func Node(nodes coreinformers.NodeInformer, changed func(string)) (work func()) {
	queue, lister := workqueue.NewTyped[string](), nodes.Lister()
	nodes.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { queue.Add("own") }})
	return func() {
		name, _ := queue.Get()
		if node, err := lister.Get(name); err == nil {
			changed(node.Name)
		}
	}
}
`

// A worker that only its informer's events wake is safe, in whichever module it lies.
func TestALibraryWorkerThatDropsAMissingKeyIsTrusted(t *testing.T) {
	p := kubernetesProject(t, "example.com/app", "-- follow/follow.go --\n"+droppingWorker+`-- app.go --
package app

import (
	"example.com/app/follow"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Run(api kubernetes.Interface, stop <-chan struct{}, changed func(string)) {
	factory := informers.NewSharedInformerFactory(api, 0)
	work := follow.Node(factory.Core().V1().Nodes(), changed)
	factory.Start(stop)
	go work()
}
`)
	assert.Empty(t, p.standalone(t, "-severity=note"), "in the same module")

	checktest.Write(t, filepath.Join(p.dir, "follow", "go.mod"), "module example.com/app/follow\ngo 1.24\n")
	require.Zero(t, p.run(t, "go", "mod", "edit", "-require=example.com/app/follow@v0.0.0", "-replace=example.com/app/follow=./follow").status)
	assert.Empty(t, p.standalone(t, "-severity=note", "."), "in a module of its own")

	unasked := strings.Replace(droppingWorker, `nodes.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { queue.Add("own") }})`,
		`queue.Add(cache.NamespaceIndex)`, 1)
	checktest.Write(t, filepath.Join(p.dir, "follow", "follow.go"), unasked)
	assert.Equal(t, map[string][]string{".": {"unsynced-read"}}, checksByFolder(p.standalone(t, "-severity=note", ".")), "with a key that no event brings")
}
