package gate

import (
	"context"
	"errors"
	"math"
	"net/http"
	"time"
)

// NoLimit is the budget of a gate whose waits end only when it opens or their
// context ends. A budget of zero is the opposite: nothing ever waits.
const NoLimit time.Duration = math.MaxInt64

// ErrNotReady matches, under [errors.Is], every error that a shut gate returns.
var ErrNotReady = errors.New("not ready")

// A Gate starts shut and opens at most once. It is safe for concurrent use,
// and holds no goroutine or timer of its own.
//
// The zero Gate is shut, has no name, and has [NoLimit] for its budget.
// [New] gives it a name and a budget. A Gate must not be copied after use.
type Gate struct {
	value Value[struct{}]
}

// New returns a shut gate. Its budget starts now; one of zero or less is
// already spent. The name appears in errors and health checks.
func New(name string, budget time.Duration) *Gate {
	g := new(Gate)
	g.value.init(name, budget)
	return g
}

// Open opens the gate and wakes every waiter. Later calls do nothing.
func (g *Gate) Open() { g.value.Set(struct{}{}) }

// Report records why the gate is still shut, in place of any earlier cause.
// A nil cause clears it. An open gate stays open.
func (g *Gate) Report(cause error) { g.value.Report(cause) }

// Err returns nil if the gate is open, and otherwise an error that matches
// [ErrNotReady]. It never blocks.
func (g *Gate) Err() error { return g.value.Err() }

// Wait blocks until the gate opens, its budget is spent or ctx ends, and then
// answers as [Gate.Err] does. On an open gate it returns nil, even if ctx has
// ended. If ctx ended the wait, the error also matches ctx.Err().
func (g *Gate) Wait(ctx context.Context) error {
	if g.value.opened.Load() {
		return nil
	}
	return g.block(ctx)
}

// block is kept out of line so that Wait is small enough to be inlined.
//
//go:noinline
func (g *Gate) block(ctx context.Context) error {
	_, err := g.value.block(ctx)
	return err
}

// Done returns a channel that is closed when the gate opens.
// A receive from it is not limited by the budget.
func (g *Gate) Done() <-chan struct{} { return g.value.Done() }

// Name returns the name that the gate was created with.
func (g *Gate) Name() string { return g.value.Name() }

// Check is [Gate.Err] as a health check. A Gate is a HealthChecker of
// k8s.io/apiserver, and this method is a Checker of controller-runtime.
func (g *Gate) Check(*http.Request) error { return g.Err() }
