package libraryfacts

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/startuplint/startuplint/integration/apitest"
)

// A task is a runnable that notes its start, and never finishes its work.
type task struct{ started atomic.Bool }

func (r *task) Start(ctx context.Context) error {
	r.started.Store(true)
	<-ctx.Done()
	return nil
}

// A follower runs on every replica.
type follower struct{ task }

func (*follower) NeedLeaderElection() bool { return false }

// A webhookTask is what a manager takes for a webhook server.
type webhookTask struct {
	webhook.Server
	task task
}

func (w *webhookTask) Start(ctx context.Context) error { return w.task.Start(ctx) }

func (f *fixture) startManager(mgr manager.Manager) {
	f.run(func(ctx context.Context) { assert.NoError(f.t, mgr.Start(ctx)) })
	settle()
}

func isClosed(channel <-chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}

// waitsInVain reports whether a wait for a cache times out.
func waitsInVain(t *testing.T, c cache.Cache) bool {
	limit, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	return !c.WaitForCacheSync(limit)
}

// manager-not-started, early-ready
func TestAManagerStartsWebhooksThenCachesThenTheRest(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		mgr, hooks, everywhere, leader := f.newManager(), &webhookTask{}, &follower{}, &task{}
		for _, runnable := range []manager.Runnable{leader, everywhere, hooks} {
			require.NoError(t, mgr.Add(runnable))
		}
		_, err := mgr.GetCache().GetInformer(t.Context(), &corev1.Node{})
		require.NoError(t, err, "before the start, this does not block")
		release := f.proxy.Delay(apitest.List)
		f.startManager(mgr)
		assert.True(t, hooks.task.started.Load())
		assert.NoError(t, healthz.Ping(nil))
		assert.False(t, everywhere.started.Load())
		assert.False(t, isClosed(mgr.Elected()))

		release()
		settle()
		assert.True(t, everywhere.started.Load())
		assert.True(t, leader.started.Load(), "it waited for another runnable's work")
	})
}

// manager-not-started, empty-wait
func TestWaitsForAManagerEndOnlyOnceItHasStarted(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		mgr := f.newManager()
		assert.True(t, waitsInVain(t, mgr.GetCache()))
		assert.False(t, isClosed(mgr.Elected()), "even without leader election")

		f.proxy.Delay(apitest.List)
		f.startManager(mgr)
		assert.False(t, waitsInVain(t, mgr.GetCache()), "a cache with no informers has synced")
		assert.True(t, isClosed(mgr.Elected()))
	})
}

// unsynced-read
func TestARunningCacheWaitsForAnInformerUnlessToldNotTo(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		mgr := f.newManager()
		release := f.proxy.Delay(apitest.List)
		f.startManager(mgr)
		nodes, err := mgr.GetCache().GetInformer(t.Context(), &corev1.Node{}, cache.BlockUntilSynced(false))
		require.NoError(t, err)
		assert.False(t, nodes.HasSynced())

		time.AfterFunc(time.Minute, release)
		_, err = mgr.GetCache().GetInformer(t.Context(), &corev1.Node{})
		require.NoError(t, err)
		assert.True(t, nodes.HasSynced())
	})
}

type awaitedCache struct{ cache.Cache }

func (a awaitedCache) GetCache() cache.Cache { return a.Cache }

// never-started, manager-not-started
func TestAManagerWaitsOnlyForACacheThatHasGetCache(t *testing.T) {
	for _, awaited := range []bool{false, true} {
		inBubble(t, func(t *testing.T, f *fixture) {
			mgr, leader := f.newManager(), &task{}
			extra, err := cache.New(f.endpoint.Config(), cache.Options{Mapper: mgr.GetRESTMapper()})
			require.NoError(t, err)
			_, err = extra.GetInformer(t.Context(), &corev1.Node{})
			require.NoError(t, err)
			require.True(t, waitsInVain(t, extra), "a new cache has started")

			var runnable manager.Runnable = extra
			if awaited {
				runnable = awaitedCache{extra}
			}
			require.NoError(t, mgr.Add(runnable))
			require.NoError(t, mgr.Add(leader))
			release := f.proxy.Delay(apitest.List)
			f.startManager(mgr)
			assert.Equal(t, !awaited, leader.started.Load())
			release()
			settle()
		})
	}
}

// missing-index
func TestACachedListByAFieldNeedsItsIndex(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		mgr := f.newManager()
		require.NoError(t, mgr.GetFieldIndexer().IndexField(t.Context(), &corev1.Node{}, "zone", func(client.Object) []string { return nil }))
		f.startManager(mgr)
		assert.NoError(t, mgr.GetClient().List(t.Context(), &corev1.NodeList{}, client.MatchingFields{"zone": "north"}))
		assert.ErrorContains(t, mgr.GetClient().List(t.Context(), &corev1.NodeList{}, client.MatchingFields{"metadata.name": "n"}), "does not exist")
	})
}
