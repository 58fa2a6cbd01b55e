package gate

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync/atomic"
	"time"
)

// NoLimit is the budget of a gate whose waits end only when it opens or their
// context ends. A budget of zero is the opposite: nothing ever waits.
const NoLimit time.Duration = math.MaxInt64

// ErrNotReady matches, under [errors.Is], every error that a shut gate returns.
var ErrNotReady = errors.New("not ready")

// A Gate starts shut and opens at most once. Create one with [New].
// It is safe for concurrent use, and holds no goroutine or timer of its own.
type Gate struct {
	open    atomic.Bool
	done    chan struct{}
	whyShut atomic.Pointer[error] // never nil; built by Report, so that reads only load
	name    string
	created time.Time
	budget  time.Duration
}

// New returns a shut gate. Its budget starts now; one of zero or less is
// already spent. The name appears in errors and health checks.
func New(name string, budget time.Duration) *Gate {
	g := &Gate{done: make(chan struct{}), name: name, created: time.Now(), budget: max(budget, 0)}
	g.Report(nil)
	return g
}

// Open opens the gate and wakes every waiter. Later calls do nothing.
func (g *Gate) Open() {
	if g.open.CompareAndSwap(false, true) {
		close(g.done)
	}
}

// Report records why the gate is still shut, in place of any earlier cause.
// A nil cause clears it. An open gate stays open.
func (g *Gate) Report(cause error) {
	err := fmt.Errorf("%s: %w", g.name, ErrNotReady)
	if cause != nil {
		err = fmt.Errorf("%w: %v", err, cause)
	}
	g.whyShut.Store(&err)
}

// Err returns nil if the gate is open, and otherwise an error that matches
// [ErrNotReady]. It never blocks.
func (g *Gate) Err() error {
	if g.open.Load() {
		return nil
	}
	return *g.whyShut.Load()
}

// Wait blocks until the gate opens, its budget is spent or ctx ends, and then
// answers as [Gate.Err] does. On an open gate it returns nil, even if ctx has
// ended. If ctx ended the wait, the error also matches ctx.Err().
func (g *Gate) Wait(ctx context.Context) error {
	if g.open.Load() {
		return nil
	}
	return g.block(ctx)
}

// Done returns a channel that is closed when the gate opens.
// A receive from it is not limited by the budget.
func (g *Gate) Done() <-chan struct{} { return g.done }

// Name returns the name that the gate was created with.
func (g *Gate) Name() string { return g.name }

// Check is [Gate.Err] as a health check. A Gate is a HealthChecker of
// k8s.io/apiserver, and this method is a Checker of controller-runtime.
func (g *Gate) Check(*http.Request) error { return g.Err() }

func (g *Gate) block(ctx context.Context) error {
	if left := g.budget - time.Since(g.created); left > 0 {
		spent := time.NewTimer(left)
		defer spent.Stop()
		select {
		case <-g.done:
		case <-spent.C:
		case <-ctx.Done():
		}
	}
	// Several cases may have been ready at once, and an open gate outranks them.
	switch err := g.Err(); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%w (%w)", err, ctx.Err())
	default:
		return fmt.Errorf("%w (budget of %v spent)", err, g.budget)
	}
}
