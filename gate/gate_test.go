//go:build go1.25

// Tests that start goroutines run in synctest bubbles, which fail if one is
// left behind. That keeps go.mod free of requirements.

package gate_test

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/startuplint/startuplint/gate"
)

const budget = 30 * time.Second

func wantNotReady(t *testing.T, err error, message string) {
	t.Helper()
	if !errors.Is(err, gate.ErrNotReady) || err.Error() != message {
		t.Errorf("got error %v, want ErrNotReady saying %q", err, message)
	}
}

func wantElapsed(t *testing.T, start time.Time, want time.Duration) {
	t.Helper()
	if got := time.Since(start); got != want {
		t.Errorf("took %v, want %v", got, want)
	}
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

func TestShutGateNamesItselfAndTheLastCause(t *testing.T) {
	g := gate.New("disk", gate.NoLimit)
	wantNotReady(t, g.Err(), "disk: not ready")
	g.Report(errors.New("spinning up"))
	g.Report(errors.New("100% full"))
	wantNotReady(t, g.Err(), "disk: not ready: 100% full")
	wantNotReady(t, g.Check(nil), "disk: not ready: 100% full")
	g.Report(nil)
	wantNotReady(t, g.Err(), "disk: not ready")
	if isClosed(g.Done()) {
		t.Error("Done is closed on a shut gate")
	}
	if g.Name() != "disk" {
		t.Errorf("Name() = %q", g.Name())
	}
}

func TestErrorsDoNotUnwrapToACause(t *testing.T) {
	cause := &fs.PathError{Op: "open", Path: "config", Err: fs.ErrNotExist}
	g := gate.New("disk", gate.NoLimit)
	g.Report(cause)
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(cause)
	for _, err := range []error{g.Err(), g.Wait(ctx)} {
		if !errors.Is(err, gate.ErrNotReady) || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%v must match ErrNotReady and not its cause", err)
		}
	}
}

func TestOpenGateStaysOpen(t *testing.T) {
	g := gate.New("disk", 0)
	g.Open()
	g.Open()
	g.Report(errors.New("too late"))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := errors.Join(g.Err(), g.Check(nil), g.Wait(ended)); err != nil {
		t.Error(err)
	}
	if !isClosed(g.Done()) {
		t.Error("Done is not closed")
	}
}

func TestOpenWakesEveryWaiterAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		g := gate.New("disk", budget)
		var waiters sync.WaitGroup
		for range 100 {
			time.AfterFunc(time.Second, g.Open)
			waiters.Go(func() {
				if err := g.Wait(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		waiters.Wait()
		wantElapsed(t, start, time.Second)
	})
}

func TestAThousandWaitsCostOneBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		g := gate.New("disk", budget)
		for range 1000 {
			wantNotReady(t, g.Wait(t.Context()), "disk: not ready (budget of 30s spent)")
		}
		wantElapsed(t, start, budget)

		g.Open()
		if err := g.Wait(t.Context()); err != nil {
			t.Errorf("the gate did not open after its budget: %v", err)
		}
	})
}

func TestBudgetRunsFromCreation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := gate.New("disk", budget)
		time.Sleep(budget - time.Second)
		start := time.Now()
		wantNotReady(t, g.Wait(t.Context()), "disk: not ready (budget of 30s spent)")
		wantElapsed(t, start, time.Second)
	})
}

func TestZeroIsNotNoLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, spent := range []time.Duration{0, -time.Second, math.MinInt64} {
			g := gate.New("disk", spent)
			time.Sleep(time.Second)
			start := time.Now()
			wantNotReady(t, g.Wait(t.Context()), "disk: not ready (budget of 0s spent)")
			wantElapsed(t, start, 0)
		}
	})
}

func TestNoLimitWaitsUntilTheContextEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const decade = 10 * 365 * 24 * time.Hour
		start := time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), decade)
		defer cancel()
		err := gate.New("disk", gate.NoLimit).Wait(ctx)
		wantElapsed(t, start, decade)
		wantNotReady(t, err, "disk: not ready (context deadline exceeded)")
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%v does not match the context's error", err)
		}
	})
}

func TestZeroGateIsShutAndWaitsWithoutALimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g gate.Gate
		wantNotReady(t, g.Err(), "not ready")
		g.Report(errors.New("spinning up"))
		wantNotReady(t, g.Check(nil), "not ready: spinning up")

		start, done := time.Now(), g.Done()
		time.AfterFunc(time.Hour, g.Open)
		if err := g.Wait(t.Context()); err != nil || !isClosed(done) {
			t.Errorf("the gate is not open after Wait: %v", err)
		}
		wantElapsed(t, start, time.Hour)
	})
}
