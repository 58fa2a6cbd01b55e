package libraryfacts

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"

	"github.com/startuplint/startuplint/integration/apitest"
)

// unsynced-read
func TestAnUnsyncedListerSaysNotFound(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.addNode("n")
		release := f.proxy.Delay(apitest.List)
		lister := f.factory.Core().V1().Nodes().Lister()
		f.start()
		_, err := lister.Get("n")
		require.True(t, apierrors.IsNotFound(err), "got %v", err)

		release()
		settle()
		_, err = lister.Get("n")
		require.NoError(t, err)
	})
}

// empty-cache
func TestAnEmptyListSatisfiesHasSyncedForGood(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.proxy.CutAfterNextList()
		nodes := f.factory.Core().V1().Nodes().Informer()
		f.start()
		f.addNode("n")
		settle()
		require.True(t, nodes.HasSynced())
		require.Empty(t, nodes.GetStore().List())
	})
}

// never-started
func TestWhichCallsRegisterAnInformer(t *testing.T) {
	for name, test := range map[string]struct {
		call      func(informers.SharedInformerFactory)
		registers bool
	}{
		"Nodes":         {func(f informers.SharedInformerFactory) { f.Core().V1().Nodes() }, false},
		"Informer":      {func(f informers.SharedInformerFactory) { f.Core().V1().Nodes().Informer() }, true},
		"TypedInformer": {func(f informers.SharedInformerFactory) { f.Core().V1().Nodes().TypedInformer() }, true},
		"Lister":        {func(f informers.SharedInformerFactory) { f.Core().V1().Nodes().Lister() }, true},
		"ForResource": {func(f informers.SharedInformerFactory) {
			_, _ = f.ForResource(corev1.SchemeGroupVersion.WithResource("nodes")) // an error shows as not registered
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(t *testing.T, f *fixture) {
				test.call(f.factory)
				f.start()
				require.Equal(t, test.registers, f.factory.Core().V1().Nodes().Informer().HasSynced())
			})
		})
	}
}

// never-started
func TestStartRunsOnlyWhatIsRegisteredByThen(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.start()
		nodes := f.factory.Core().V1().Nodes().Informer()
		settle()
		require.False(t, nodes.HasSynced())

		f.start()
		require.True(t, nodes.HasSynced())
	})
}

// empty-wait
func TestAFactoryWaitCoversOnlyStartedInformers(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		nodes := f.factory.Core().V1().Nodes().Informer()
		require.Empty(t, f.factory.WaitForCacheSync(t.Context().Done()))
		require.NoError(t, f.factory.WaitForCacheSyncWithContext(t.Context()).Err)
		require.False(t, nodes.HasSynced())

		f.factory.Start(t.Context().Done())
		require.Len(t, f.factory.WaitForCacheSync(t.Context().Done()), 1)
		require.True(t, nodes.HasSynced())
	})
}

// empty-wait
func TestAWaitForNothingSucceeds(t *testing.T) {
	require.True(t, cache.WaitForCacheSync(t.Context().Done()))
	require.True(t, cache.WaitFor(t.Context(), ""))
}

// ignored-wait
func TestAWaitThatTimesOutSaysSoOnlyInItsResult(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.proxy.Delay(apitest.List)
		nodes := f.factory.Core().V1().Nodes().Informer()
		f.start()
		timeout, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		require.False(t, cache.WaitForCacheSync(timeout.Done(), nodes.HasSynced))
	})
}

// handler-not-synced
func TestAnInformerSyncsWhileItsHandlerIsBehind(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.addNode("n")
		nodes := f.factory.Core().V1().Nodes().Informer()
		proceed := make(chan struct{})
		registration, err := nodes.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { <-proceed }})
		require.NoError(t, err)
		f.start()
		informerSynced, handlerSynced := nodes.HasSynced(), registration.HasSynced()
		close(proceed)
		require.True(t, informerSynced)
		require.False(t, handlerSynced)

		settle()
		require.True(t, registration.HasSynced())
	})
}

// poll-in-handler
func TestAHandlerThatWaitsHoldsUpItsLaterEvents(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		f.addNode("m")
		f.addNode("n")
		var calls atomic.Int32
		_, err := f.factory.Core().V1().Nodes().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) {
			calls.Add(1)
			<-t.Context().Done()
		}})
		require.NoError(t, err)
		f.start()
		require.EqualValues(t, 1, calls.Load())
	})
}

// stopped-early
func TestAnInformerStopsWithTheChannelThatStartedIt(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		nodes := f.factory.Core().V1().Nodes().Informer()
		timeout, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		f.factory.Start(timeout.Done())
		require.True(t, cache.WaitForCacheSync(timeout.Done(), nodes.HasSynced))
		f.addNode("before")
		settle()
		f.addNode("after")
		f.start() // does not revive it

		require.True(t, nodes.IsStopped())
		require.True(t, nodes.HasSynced())
		require.Equal(t, []string{"before"}, nodes.GetStore().ListKeys())
	})
}
