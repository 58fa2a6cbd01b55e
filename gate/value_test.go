//go:build go1.25

package gate_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/startuplint/startuplint/gate"
)

func wantValue(t *testing.T, v *gate.Value[int], want int) {
	t.Helper()
	if got, err := v.Get(); got != want || err != nil {
		t.Errorf("Get() = %d, %v; want %d", got, err, want)
	}
}

func TestValueOpensOnItsFirstValueEvenAZero(t *testing.T) {
	v := gate.NewValue[int]("load", gate.NoLimit)
	v.Report(errors.New("no sample"))
	_, err := v.Get()
	for _, err := range []error{err, v.Err(), v.Check(nil)} {
		wantNotReady(t, err, "load: not ready: no sample")
	}

	v.Set(0)
	wantValue(t, v, 0)
	if err := v.Check(nil); err != nil || !isClosed(v.Done()) {
		t.Errorf("the gate is not open after Set: %v", err)
	}
	v.Set(7)
	wantValue(t, v, 7)
}

func TestValueWaitWakesOnSet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		v := gate.NewValue[int]("load", budget)
		time.AfterFunc(time.Second, func() { v.Set(7) })
		if got, err := v.Wait(t.Context()); got != 7 || err != nil {
			t.Errorf("Wait() = %d, %v; want 7", got, err)
		}
		wantElapsed(t, start, time.Second)
	})
}

func TestGetRacingSetAndReportNeverInventsAValue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for range 1000 {
			v := gate.NewValue[int]("load", budget)
			go v.Report(errors.New("no sample"))
			go v.Set(7)
			if got, err := v.Get(); err == nil && got != 7 {
				t.Fatalf("Get() = %d with no error", got)
			}
			<-v.Done()
			wantValue(t, v, 7)
		}
	})
}

func TestRefreshProbesAtOnceAndThenOnThePeriod(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), 25*time.Second)
		defer cancel()
		v := gate.NewValue[int]("load", budget)
		var probes []time.Duration
		v.Refresh(ctx, 10*time.Second, func(context.Context) (int, error) {
			probes = append(probes, time.Since(start))
			return len(probes), nil
		})
		if want := []time.Duration{0, 10 * time.Second, 20 * time.Second}; !slices.Equal(probes, want) {
			t.Errorf("probed at %v, want %v", probes, want)
		}
		wantElapsed(t, start, 25*time.Second)
		wantValue(t, v, 3)
	})
}

func TestFailedProbeIsACauseAndNeverAValue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := gate.NewValue[int]("load", budget)
		probes := 0
		go v.Refresh(t.Context(), time.Second, func(context.Context) (int, error) {
			if probes++; probes == 2 {
				return 7, nil
			}
			return -1, errors.New("refused")
		})
		synctest.Wait()
		wantNotReady(t, v.Err(), "load: not ready: refused")
		time.Sleep(budget)
		wantValue(t, v, 7)
	})
}

func TestHungProbeHoldsAWaiterForOneBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		v := gate.NewValue[int]("load", budget)
		answer := make(chan int)
		defer close(answer)
		go v.Refresh(t.Context(), time.Hour, func(context.Context) (int, error) { return <-answer, nil })

		_, err := v.Wait(t.Context())
		wantNotReady(t, err, "load: not ready: the first probe has not returned (budget of 30s spent)")
		wantElapsed(t, start, budget)

		answer <- 7
		<-v.Done()
		wantValue(t, v, 7)
	})
}

func TestRefreshRejectsAPeriodOfZero(t *testing.T) {
	defer func() {
		const want = `gate: Refresh of "load" needs a positive period, not 0s`
		if got := recover(); got != want {
			t.Errorf("panicked with %v, want %q", got, want)
		}
	}()
	gate.NewValue[int]("load", budget).Refresh(t.Context(), 0, nil)
}

func TestZeroValueHoldsNothingUntilSet(t *testing.T) {
	var v gate.Value[int]
	_, err := v.Get()
	wantNotReady(t, err, "not ready")
	v.Set(7)
	wantValue(t, &v, 7)
	if !isClosed(v.Done()) {
		t.Error("Done is not closed")
	}
}

func TestDoneIsClosedWhenAnySetReturns(t *testing.T) {
	for range 2000 {
		v := gate.NewValue[int]("load", budget)
		var setters sync.WaitGroup
		for i := range 8 {
			setters.Go(func() {
				// A setter that sees the value arrives just as the first is closing Done.
				for spins := 0; i > 0 && v.Err() != nil && spins < 10_000; spins++ {
				}
				if v.Set(i); !isClosed(v.Done()) {
					t.Error("Set returned before Done was closed")
				}
			})
		}
		setters.Wait()
	}
}
