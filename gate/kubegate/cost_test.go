package kubegate

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"github.com/startuplint/startuplint/gate"
)

type syncFlag struct{ atomic.Bool }

func (f *syncFlag) HasSynced() bool { return f.Load() }

// BenchmarkWakeUp measures the time from a condition coming true to its waiter
// running again. Run it with -benchtime 100x: a round takes up to 200 ms.
func BenchmarkWakeUp(b *testing.B) {
	const pollPeriod = 100 * time.Millisecond // that of WaitForCacheSync
	ctx := b.Context()
	for _, waiter := range []struct {
		name string
		wait func(*gate.Gate, *syncFlag) bool
	}{
		{"gate.Wait", func(g *gate.Gate, _ *syncFlag) bool { return g.Wait(ctx) == nil }},
		{"kubegate.Synced", func(_ *gate.Gate, f *syncFlag) bool {
			return Synced(ctx, "cache", gate.NoLimit, f).Wait(ctx) == nil
		}},
		{"wait.PollUntilContextCancel", func(_ *gate.Gate, f *syncFlag) bool {
			synced := func(context.Context) (bool, error) { return f.HasSynced(), nil }
			return wait.PollUntilContextCancel(ctx, pollPeriod, true, synced) == nil
		}},
		{"cache.WaitForCacheSync", func(_ *gate.Gate, f *syncFlag) bool {
			return cache.WaitForCacheSync(ctx.Done(), f.HasSynced)
		}},
	} {
		b.Run(waiter.name, func(b *testing.B) {
			phases := rand.New(rand.NewPCG(1, 1)) // the same for every waiter
			var delays []time.Duration
			for b.Loop() {
				g, flag := gate.New("cache", gate.NoLimit), new(syncFlag)
				var cameTrue time.Time
				time.AfterFunc(time.Duration(phases.Int64N(int64(pollPeriod))), func() {
					cameTrue = time.Now()
					flag.Store(true)
					g.Open()
				})
				if !waiter.wait(g, flag) {
					b.Fatal("the wait failed")
				}
				delays = append(delays, time.Since(cameTrue))
			}
			slices.Sort(delays)
			b.ReportMetric(0, "ns/op") // mostly the random phase
			b.ReportMetric(delays[len(delays)/2].Seconds()*1e3, "median-ms")
		})
	}
}

// The loops count to b.N for the reason given in package gate's benchmark.
func BenchmarkReadOpen(b *testing.B) {
	tracked := newTracked("widget", 0, Source[*metav1.ObjectMeta]{Name: "w"})
	tracked.Observe(&metav1.ObjectMeta{Name: "w"})
	var pointer atomic.Pointer[metav1.ObjectMeta]
	pointer.Store(&metav1.ObjectMeta{})

	b.Run("atomic.Pointer.Load", func(b *testing.B) {
		for range b.N {
			if pointer.Load() == nil {
				b.Fatal("not set")
			}
		}
	})
	b.Run("Tracked.Get", func(b *testing.B) {
		for range b.N {
			if _, err := tracked.Get(); err != nil {
				b.Fatal(err)
			}
		}
	})
}
