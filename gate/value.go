package gate

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

var errFirstProbePending = errors.New("the first probe has not returned")

// A Value is a gate that opens on its first value, so that an initial zero is
// never read as an answer. It is safe for concurrent use. Readers share
// whatever the value points to.
//
// The zero Value holds nothing yet, and is otherwise like the zero [Gate].
type Value[T any] struct {
	current atomic.Pointer[answer[T]] // nil in a zero Value
	opened  atomic.Bool               // done is closed

	mu   sync.Mutex // held to make or close done
	done chan struct{}

	name    string
	created time.Time // zero in a zero Value
	budget  time.Duration
}

// An answer is built by writers, so that a read is one load.
type answer[T any] struct {
	err   error // nil once open
	value T
}

// NewValue returns a Value that holds nothing yet.
// The name and the budget are as for [New].
func NewValue[T any](name string, budget time.Duration) *Value[T] {
	v := new(Value[T])
	v.init(name, budget)
	return v
}

func (v *Value[T]) init(name string, budget time.Duration) {
	v.done, v.name, v.created, v.budget = make(chan struct{}), name, time.Now(), max(budget, 0)
	v.current.Store(v.notReady(nil))
}

// Set replaces the value. The first call opens the gate.
func (v *Value[T]) Set(value T) {
	v.current.Store(&answer[T]{value: value})
	if v.opened.Load() {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.opened.Load() {
		close(v.doneLocked())
		v.opened.Store(true)
	}
}

// Get returns the latest value or, before the first, an error that matches
// [ErrNotReady]. It never blocks.
func (v *Value[T]) Get() (T, error) {
	if current := v.current.Load(); current != nil {
		return current.value, current.err
	}
	var none T
	return none, ErrNotReady
}

// Wait is [Value.Get] after a wait like that of [Gate.Wait].
func (v *Value[T]) Wait(ctx context.Context) (T, error) {
	if value, err := v.Get(); err == nil {
		return value, nil
	}
	return v.block(ctx)
}

func (v *Value[T]) block(ctx context.Context) (T, error) {
	if left := v.budgetLeft(); left > 0 {
		spent := time.NewTimer(left)
		defer spent.Stop()
		select {
		case <-v.Done():
		case <-spent.C:
		case <-ctx.Done():
		}
	}
	// Several cases may have been ready at once, and an open gate outranks them.
	switch value, err := v.Get(); {
	case err == nil:
		return value, nil
	case ctx.Err() != nil:
		return value, fmt.Errorf("%w (%w)", err, ctx.Err())
	default:
		return value, fmt.Errorf("%w (budget of %v spent)", err, v.budget)
	}
}

func (v *Value[T]) budgetLeft() time.Duration {
	if v.created.IsZero() {
		return NoLimit
	}
	return v.budget - time.Since(v.created)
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
		panic(fmt.Sprintf("gate: Refresh of %q needs a positive period, not %v", v.name, every))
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
func (v *Value[T]) Report(cause error) {
	// If the swap fails, a Set or another Report came in between, and either may stand.
	if before := v.current.Load(); before == nil || before.err != nil {
		v.current.CompareAndSwap(before, v.notReady(cause))
	}
}

func (v *Value[T]) notReady(cause error) *answer[T] {
	err := ErrNotReady
	if v.name != "" {
		err = fmt.Errorf("%s: %w", v.name, err)
	}
	if cause != nil {
		err = fmt.Errorf("%w: %v", err, cause)
	}
	return &answer[T]{err: err}
}

// Err returns the error that [Value.Get] would.
func (v *Value[T]) Err() error {
	if current := v.current.Load(); current != nil {
		return current.err
	}
	return ErrNotReady
}

// Done returns a channel that is closed once there is a value.
func (v *Value[T]) Done() <-chan struct{} {
	if v.opened.Load() {
		return v.done
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.doneLocked()
}

func (v *Value[T]) doneLocked() chan struct{} {
	if v.done == nil {
		v.done = make(chan struct{})
	}
	return v.done
}

// Name returns the name that the Value was created with.
func (v *Value[T]) Name() string { return v.name }

// Check is [Value.Err] as a health check; see [Gate.Check].
func (v *Value[T]) Check(*http.Request) error { return v.Err() }
