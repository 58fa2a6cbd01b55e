package libraryfacts

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"k8s.io/klog/v2"

	"github.com/startuplint/startuplint/integration/apitest"
)

func (f *fixture) nodeSource() cache.ListerWatcher {
	return cache.NewListWatchFromClient(f.endpoint.Client().CoreV1().RESTClient(), "nodes", "", fields.Everything())
}

// run runs something until the test ends.
func (f *fixture) run(task func(context.Context)) {
	var running sync.WaitGroup
	f.t.Cleanup(running.Wait)
	running.Go(func() { task(f.t.Context()) })
}

// unsynced-read
func TestIsDoneOnlyAsks(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		release := f.proxy.Delay(apitest.List)
		checker := f.factory.Core().V1().Nodes().Informer().HasSyncedChecker()
		f.start()
		require.False(t, cache.IsDone(checker))

		release()
		<-checker.Done()
		require.True(t, cache.IsDone(checker))
	})
}

// unsynced-read
func TestAnInformerHasAVersionBeforeItsStoreIsFull(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.addNode("n")
		nodes, version := f.factory.Core().V1().Nodes().Informer(), make(chan string, 1)
		// An index function runs while its object is being stored.
		require.NoError(t, nodes.AddIndexers(cache.Indexers{"slow": func(any) ([]string, error) {
			time.Sleep(time.Second)
			version <- nodes.LastSyncResourceVersion()
			return nil, nil
		}}))
		f.start()
		require.NotEmpty(t, <-version)
	})
}

// unsynced-read
func TestForResourceGivesTheTypedInformer(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		generic, err := f.factory.ForResource(corev1.SchemeGroupVersion.WithResource("nodes"))
		require.NoError(t, err)
		require.Same(t, f.factory.Core().V1().Nodes().Informer().GetStore(), generic.Informer().GetStore())
	})
}

// unsynced-read
func TestExpansionsAndMutationCachesDoNotTestForSync(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "shop"}}}
		_, err := f.factory.Apps().V1().ReplicaSets().Lister().GetPodReplicaSets(pod)
		require.ErrorContains(t, err, "could not find")

		f.addNode("n")
		store := f.factory.Core().V1().Nodes().Informer().GetStore()
		_, exists, err := cache.NewIntegerResourceVersionMutationCache(klog.Background(), store, nil, time.Minute, true).GetByKey("n")
		require.NoError(t, err)
		require.False(t, exists)
	})
}

// unsynced-read, never-started
func TestAWatcherRunsItsInformerAndDoesNotWait(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.addNode("n")
		release := f.proxy.Delay(apitest.List)
		store, _, watcher, done := watchtools.NewIndexerInformerWatcher(f.nodeSource(), &corev1.Node{})
		defer func() { watcher.Stop(); <-done }()
		require.Empty(t, store.ListKeys())

		release()
		settle()
		require.Equal(t, []string{"n"}, store.ListKeys())
	})
}

// never-started
func TestTheControllerOfASharedInformerOnlyAnswersForIt(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		standIn := f.factory.Core().V1().Nodes().Informer().GetController()
		f.run(standIn.RunWithContext)
		settle()
		require.False(t, standIn.HasSynced())

		f.start()
		require.True(t, standIn.HasSynced())
	})
}

// handler-not-synced
func TestAnInformerThatIsMadeWithItsHandlerWaitsForIt(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.addNode("n")
		var handled atomic.Bool
		_, controller := cache.NewInformerWithOptions(cache.InformerOptions{
			ListerWatcher: f.nodeSource(), ObjectType: &corev1.Node{},
			Handler: cache.ResourceEventHandlerFuncs{AddFunc: func(any) {
				time.Sleep(time.Second)
				handled.Store(true)
			}},
		})
		f.run(controller.RunWithContext)
		<-controller.HasSyncedChecker().Done()
		require.True(t, handled.Load())
	})
}

// missing-index
func TestByIndexFailsWithoutItsIndex(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		nodes := f.factory.Core().V1().Nodes().Informer().GetIndexer()
		f.start()
		_, err := nodes.ByIndex("zone", "north")
		require.ErrorContains(t, err, "does not exist")
		_, err = nodes.ByIndex(cache.NamespaceIndex, "")
		require.NoError(t, err, "a factory adds this one")
	})
}
