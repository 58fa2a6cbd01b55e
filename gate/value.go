package gate

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"
)

var errFirstProbePending = errors.New("the first probe has not returned")

// A Value is a gate that opens on its first value, so that an initial zero is
// never read as an answer. Create one with [NewValue].
// It is safe for concurrent use. Readers share whatever the value points to.
type Value[T any] struct {
	latest atomic.Pointer[T] // stored before gate opens
	gate   *Gate
}

// NewValue returns a Value that holds nothing yet.
// The name and the budget are as for [New].
func NewValue[T any](name string, budget time.Duration) *Value[T] {
	return &Value[T]{gate: New(name, budget)}
}

// Set replaces the value. The first call opens the gate.
func (v *Value[T]) Set(value T) {
	v.latest.Store(&value)
	v.gate.Open()
}

// Get returns the latest value or, before the first, an error that matches
// [ErrNotReady]. It never blocks.
func (v *Value[T]) Get() (value T, err error) {
	if latest := v.latest.Load(); latest != nil {
		return *latest, nil
	}
	return value, *v.gate.whyShut.Load()
}

// Wait is [Value.Get] after a wait like that of [Gate.Wait].
func (v *Value[T]) Wait(ctx context.Context) (value T, err error) {
	if latest := v.latest.Load(); latest != nil {
		return *latest, nil
	}
	if err := v.gate.Wait(ctx); err != nil {
		return value, err
	}
	return v.Get()
}

// Refresh calls probe at once and then on the given period, one call at a
// time, and sets each value that it returns. It blocks until ctx has ended and
// probe has returned, and panics if the period is not positive.
//
// An error from probe means "no answer": it is reported as the cause while
// the gate is shut, and leaves the last value in place once it is open. If
// readers must learn of a later failure or hang, make the failure and the
// time of the probe part of T.
//
// A probe that hangs holds up later probes, but no waiter past the budget.
func (v *Value[T]) Refresh(ctx context.Context, every time.Duration, probe func(context.Context) (T, error)) {
	if every <= 0 {
		panic(fmt.Sprintf("gate: Refresh of %q needs a positive period, not %v", v.Name(), every))
	}
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	if ctx.Err() == nil {
		v.Report(errFirstProbePending)
	}
	for ctx.Err() == nil {
		if value, err := probe(ctx); err != nil {
			v.Report(err)
		} else {
			v.Set(value)
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
}

// Report records why there is no value yet, as [Gate.Report] does.
func (v *Value[T]) Report(cause error) { v.gate.Report(cause) }

// Err returns the error that [Value.Get] would.
func (v *Value[T]) Err() error {
	if v.latest.Load() != nil {
		return nil
	}
	return *v.gate.whyShut.Load()
}

// Done returns a channel that is closed once there is a value.
func (v *Value[T]) Done() <-chan struct{} { return v.gate.Done() }

// Name returns the name that the Value was created with.
func (v *Value[T]) Name() string { return v.gate.Name() }

// Check is [Value.Err] as a health check; see [Gate.Check].
func (v *Value[T]) Check(*http.Request) error { return v.Err() }
