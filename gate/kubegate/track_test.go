//go:build go1.25

package kubegate

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"
)

const saysNotFound = `widget: not ready: widgets "w" not found`

func inFixture(t *testing.T, test func(*testing.T, *fixture)) {
	synctest.Test(t, func(t *testing.T) { test(t, startFixture(t, Source[widget]{})) })
}

func hang(ctx context.Context) (widget, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestNeitherSyncNorCachedCopyOpensTheGate(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		f.wantShut(saysNotFound)

		f.serve(nil, errors.New("refused"))
		f.events.Add(newWidget("a", "1"))
		f.wantShut("widget: not ready: refused")
	})
}

func TestCachedCopyPromptsALiveReadAtOnce(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		time.Sleep(time.Hour)
		live := newWidget("a", "2")
		f.serve(live, nil)
		f.events.Add(newWidget("a", "1"))
		f.wantCopy(live)
	})
}

func TestNewestCopyWinsWithNoFurtherRead(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		reads := len(f.readTimes())
		own, later := newWidget("a", "9"), newWidget("a", "10")
		f.Observe(own)
		f.events.Add(newWidget("a", "8"))
		f.wantCopy(own)
		f.events.Modify(later)
		f.wantCopy(later)
		f.Observe(own)
		f.wantCopy(later)

		time.Sleep(time.Hour)
		if extra := len(f.readTimes()) - reads; extra != 0 {
			t.Errorf("an open gate made %d live reads", extra)
		}
	})
}

func TestOtherObjectsAreNeverServed(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		other := newWidget("b", "5")
		other.Namespace = "elsewhere"
		synctest.Wait()
		f.Observe(nil)
		f.wantShut(`widget: not ready: observing a write: got a nil object in place of "w"`)
		f.Observe(&metav1.PartialObjectMetadata{})
		f.wantShut(`widget: not ready: observing a write: got "" in place of "w"`)
		f.serve(other, nil)
		_, err := f.Confirm(t.Context())
		wantNotReady(t, err, `widget: not ready: got "elsewhere/w" in place of "w"`)

		own := newWidget("a", "1")
		f.Observe(own)
		f.events.Add(other)
		f.events.Delete(other)
		f.wantCopy(own)
	})
}

func TestRetriesBackOffUpToTheCap(t *testing.T) {
	for setting, limit := range map[time.Duration]time.Duration{0: 5 * time.Second, time.Second: time.Second} {
		synctest.Test(t, func(t *testing.T) {
			f := startFixture(t, Source[widget]{MaxRetryDelay: setting})
			time.Sleep(time.Hour)
			reads := f.readTimes()
			for i := 1; i < len(reads); i++ {
				if gap := reads[i].Sub(reads[i-1]); gap > limit || i > 10 && gap < limit/2 {
					t.Fatalf("retry %d came after %v, with a cap of %v", i, gap, limit)
				}
			}
			live := newWidget("a", "1")
			f.serve(live, nil)
			time.Sleep(limit)
			f.wantCopy(live)
		})
	}
}

func TestHungReadCostsOneBudgetAndIsRetried(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		f.serveWith(hang)
		for range 1000 {
			_, err := f.Wait(t.Context())
			wantNotReady(t, err, saysNotFound+" (budget of 30s spent)")
		}
		wantElapsed(t, f.created, budget)

		live := newWidget("a", "1")
		f.serve(live, nil)
		time.Sleep(readTimeout)
		f.wantCopy(live)
	})
}

func TestDeletionShutsTheGateWithoutRenewingTheBudget(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		first := newWidget("a", "1")
		f.Observe(first)
		f.events.Add(first)
		time.Sleep(10*time.Second - time.Since(f.created))
		f.events.Delete(newWidget("a", "3"))
		f.wantShut(saysNotFound)
		f.Observe(newWidget("a", "2"))
		_, err := f.Wait(t.Context())
		wantNotReady(t, err, saysNotFound+" (budget of 20s spent)")
		wantElapsed(t, f.created, budget)

		reopened := f.Done()
		select {
		case <-reopened:
			t.Fatal("Done is closed while the object is deleted")
		default:
		}
		second := newWidget("b", "4")
		f.Observe(second)
		<-reopened
		f.wantCopy(second)
	})
}

func TestObjectThatLeftTheSelectorIsReadAgain(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		first, relabelled := newWidget("a", "1"), newWidget("a", "2")
		f.Observe(first)
		f.events.Add(first)
		f.serve(relabelled, nil)
		f.events.Delete(newWidget("a", "2"))
		f.wantCopy(relabelled)
	})
}

func TestEventWithoutAUsableCopyPromptsALiveRead(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		f.Observe(newWidget("a", "1"))
		f.handler().OnDelete(cache.DeletedFinalStateUnknown{Key: "w"})
		f.wantShut(saysNotFound)
	})
}

func TestLiveReadDecidesAmongUnorderedVersions(t *testing.T) {
	for name, test := range map[string]struct {
		source            Source[widget]
		own, cached, live string
	}{
		"hashes":           {own: "f3a", cached: "zz", live: "0b"},
		"no versions":      {},
		"declared numbers": {source: Source[widget]{Unordered: true}, own: "5", cached: "9", live: "2"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := startFixture(t, test.source)
				own, live := newWidget("a", test.own), newWidget("a", test.live)
				f.serve(nil, errors.New("refused"))
				f.Observe(own)
				f.events.Add(newWidget("a", test.cached))
				f.wantCopy(own)

				f.serve(live, nil)
				time.Sleep(defaultMaxRetryDelay)
				f.wantCopy(live)
			})
		})
	}
}

func TestConfirmSeesPastASilentWatch(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		f.Observe(newWidget("a", "1"))
		live := newWidget("a", "2")
		f.serve(live, nil)
		if got, err := f.Confirm(t.Context()); got != live || err != nil {
			t.Fatalf("Confirm() = %v, %v; want %v", got, err, live)
		}
		f.wantCopy(live)

		f.serve(nil, errNotFound)
		_, err := f.Confirm(t.Context())
		wantNotReady(t, err, saysNotFound)
		f.wantShut(saysNotFound)
	})
}

func TestFailedConfirmLeavesTheCopyInPlace(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		own := newWidget("a", "2")
		f.Observe(own)

		f.serve(newWidget("a", "1"), nil)
		_, err := f.Confirm(t.Context())
		wantNotReady(t, err, "widget: not ready: a live read returned version 1 after version 2 had been seen")

		f.serveWith(hang)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		got, err := f.Confirm(ctx)
		wantNotReady(t, err, "widget: not ready: context deadline exceeded")
		if got != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("Confirm() = %v, %v; want nothing and the context's error", got, err)
		}
		f.wantCopy(own)
	})
}

func TestLateNotFoundDoesNotUndoACreate(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		arrive := make(chan struct{})
		f.serveWith(func(context.Context) (widget, error) {
			<-arrive
			return nil, errNotFound
		})
		time.Sleep(defaultMaxRetryDelay)

		created := newWidget("a", "1")
		f.serveWith(hang)
		f.Observe(created)
		close(arrive)
		f.wantCopy(created)
	})
}

func TestGateShutsForGoodWhenItsContextEnds(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		ctx, cancel := context.WithCancel(t.Context())
		own := newWidget("a", "1")
		f.serve(own, nil)
		stopped, err := Track(ctx, "widget", budget, f.source)
		if err != nil {
			t.Fatal(err)
		}
		<-stopped.Done()
		cancel()
		synctest.Wait()

		f.events.Add(newWidget("a", "2"))
		synctest.Wait()
		if stopped.ledger.newest != own {
			t.Error("the handler was not removed")
		}
		stopped.Observe(newWidget("a", "3"))
		wantNotReady(t, stopped.Err(), "widget: not ready: no longer tracked: context canceled")
	})
}

func TestGateShutsForGoodWhenItsInformerStops(t *testing.T) {
	const saysStopped = "widget: not ready: no longer tracked: its informer has stopped"
	inFixture(t, func(t *testing.T, f *fixture) {
		own := newWidget("a", "1")
		f.Observe(own)
		f.stopInformer()
		time.Sleep(2 * stopCheckPeriod)
		f.wantShut(saysStopped)

		f.serve(own, nil)
		if got, err := f.Confirm(t.Context()); got != own {
			t.Errorf("Confirm() = %v, %v; want the live copy", got, err)
		}
		f.wantShut(saysStopped)
	})
	inFixture(t, func(t *testing.T, f *fixture) {
		time.AfterFunc(time.Second, f.stopInformer)
		_, err := f.Wait(t.Context())
		wantNotReady(t, err, saysStopped)
		reads := len(f.readTimes())
		time.Sleep(time.Hour)
		if extra := len(f.readTimes()) - reads; extra != 0 {
			t.Errorf("%d live reads followed the stop", extra)
		}
	})
}

func TestRetryAfterOutranksTheBackOffAndNews(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		before := len(f.readTimes())
		f.serve(nil, apierrors.NewTooManyRequests("busy", 20))
		time.Sleep(defaultMaxRetryDelay)
		f.events.Add(newWidget("a", "1"))
		time.Sleep(time.Minute)
		reads := f.readTimes()[before:]
		if len(reads) < 3 {
			t.Fatalf("got %d reads in a minute", len(reads))
		}
		for i := 1; i < len(reads); i++ {
			if gap := reads[i].Sub(reads[i-1]); gap != 20*time.Second {
				t.Errorf("retry %d came after %v", i, gap)
			}
		}
	})
}

func TestCopiesWithoutAUIDKeepTheGateOpen(t *testing.T) {
	inFixture(t, func(t *testing.T, f *fixture) {
		f.serve(nil, errors.New("refused"))
		f.events.Add(newWidget("", "1"))
		synctest.Wait()
		f.Observe(newWidget("a", "1"))
		reads := len(f.readTimes())
		for _, version := range []string{"2", "3"} {
			transformed := newWidget("", version)
			f.events.Modify(transformed)
			f.wantCopy(transformed)
		}
		if extra := len(f.readTimes()) - reads; extra != 0 {
			t.Errorf("an open gate made %d live reads", extra)
		}

		f.serve(nil, errNotFound)
		f.events.Delete(newWidget("", "4"))
		f.wantShut(saysNotFound)
		f.events.Add(newWidget("", "5"))
		f.Observe(newWidget("a", "3"))
		f.wantShut(saysNotFound)

		second := newWidget("b", "6")
		f.Observe(second)
		f.serve(second, nil)
		f.handler().OnDelete(newWidget("", "4"))
		f.wantCopy(second)
	})
}

func TestTrackNamesWhatIsWrongWithItsSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		informer, _ := NewEmptyInformer()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		informer.RunWithContext(ctx)

		for want, source := range map[string]Source[widget]{
			"no Name":                {Informer: informer, Read: hang},
			"no Informer":            {Name: "w", Read: hang},
			"no Read":                {Name: "w", Informer: informer},
			"negative MaxRetryDelay": {Name: "w", Informer: informer, Read: hang, MaxRetryDelay: -1},
			"stopped":                {Name: "w", Informer: informer, Read: hang},
		} {
			if _, err := Track(t.Context(), "widget", budget, source); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got error %v, want one that says %q", err, want)
			}
		}
	})
}
