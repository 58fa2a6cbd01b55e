//go:build go1.25

package kubegate

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/tools/cache"

	"github.com/startuplint/startuplint/gate"
)

func TestSyncedWaitsForEveryInformer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first, _ := NewEmptyInformer()
		second, _ := NewEmptyInformer()
		start := time.Now()
		caches := Synced(t.Context(), "caches", budget, first, second)
		go first.RunWithContext(t.Context())

		err := caches.Wait(t.Context())
		wantNotReady(t, err, "caches: not ready: cache 2 of 2 has not synced (budget of 30s spent)")
		wantElapsed(t, start, budget)

		go second.RunWithContext(t.Context())
		time.Sleep(2 * syncCheckPeriod)
		if err := caches.Err(); err != nil {
			t.Error(err)
		}
	})
}

func TestSyncedTakesARegistration(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		informer, _ := NewEmptyInformer()
		registration, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{})
		if err != nil {
			t.Fatal(err)
		}
		handled := Synced(t.Context(), "handler", budget, registration)
		synctest.Wait()
		wantNotReady(t, handled.Err(), "handler: not ready: cache 1 of 1 has not synced")

		go informer.RunWithContext(t.Context())
		if err := handled.Wait(t.Context()); err != nil {
			t.Error(err)
		}
	})
}

func TestSyncedStaysShutWhenItsContextEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		informer, _ := NewEmptyInformer()
		ctx, cancel := context.WithCancel(t.Context())
		caches := Synced(ctx, "caches", gate.NoLimit, informer)
		cancel()
		synctest.Wait()
		wantNotReady(t, caches.Err(),
			"caches: not ready: cache 1 of 1 has not synced, and is no longer checked: context canceled")
	})
}
