package kubegate

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/tools/cache"

	"github.com/startuplint/startuplint/gate"
)

var (
	errFirstReadPending = errors.New("the first live read has not returned")
	errDeleted          = errors.New("the object was deleted")
)

// Tracked is a gate on one object. Create one with [Track]. It is safe for
// concurrent use. The copies that it returns are shared: do not modify them.
//
// Unlike other gates it shuts again, when the object is deleted. It reopens on
// the next object of that name, and its budget is not renewed. It shuts for
// good when its context ends or its informer stops.
type Tracked[T Object] struct {
	served atomic.Pointer[gate.Value[T]] // replaced by a shut one on deletion

	name    string
	budget  time.Duration
	created time.Time
	source  Source[T]
	wake    chan struct{} // asks for a live read without waiting out the back-off

	tracking    context.Context // ends once the gate is shut for good
	endTracking context.CancelFunc

	mu         sync.Mutex
	ledger     ledger[T]
	retryAfter time.Time // the server wants no read before it
}

// Track follows one object until ctx ends or the informer stops. It does not
// block, and fails only if source is incomplete or its informer has already
// stopped. The name and the budget are as for [gate.New].
//
// The gate opens on a live read or on [Tracked.Observe]. It never opens on the
// informer's sync, nor on a cached copy alone, which may be stale. While it is
// shut, Track reads the object on a back-off of its own. Once it is open, the
// newest resource version from any side wins; where versions have no order, a
// live read decides.
func Track[T Object](ctx context.Context, name string, budget time.Duration, source Source[T]) (*Tracked[T], error) {
	if err := source.validate(); err != nil {
		return nil, fmt.Errorf("cannot track %s: %w", name, err)
	}
	t := newTracked(name, budget, source)
	registration, err := source.Informer.AddEventHandler(t.handler())
	if err != nil {
		return nil, fmt.Errorf("cannot track %s: %w", name, err)
	}
	reading, stopReading := context.WithCancel(ctx)
	go t.readWhenNeeded(reading)
	go func() {
		t.shutForGood(waitForStop(ctx, source.Informer))
		stopReading()
		if err := source.Informer.RemoveEventHandler(registration); err != nil {
			utilruntime.HandleErrorWithContext(ctx, err, "Cannot remove the event handler", "gate", name)
		}
	}()
	return t, nil
}

func newTracked[T Object](name string, budget time.Duration, source Source[T]) *Tracked[T] {
	t := &Tracked[T]{
		name:    name,
		budget:  max(budget, 0),
		created: time.Now(),
		source:  source,
		wake:    make(chan struct{}, 1),
		ledger:  ledger[T]{distrustOrder: source.Unordered},
	}
	t.tracking, t.endTracking = context.WithCancel(context.Background())
	t.shut(budget, errFirstReadPending)
	return t
}

// Get returns the newest copy seen, or an error that matches
// [gate.ErrNotReady] and is never "not found". It does not block. While the
// informer's watch is broken the copy can be stale; see [Tracked.Confirm].
func (t *Tracked[T]) Get() (T, error) { return t.served.Load().Get() }

// Wait is [Tracked.Get] after a wait like that of [gate.Gate.Wait].
// The wait also ends when the gate shuts for good.
func (t *Tracked[T]) Wait(ctx context.Context) (T, error) {
	if object, err := t.Get(); err == nil {
		return object, nil
	}
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(t.tracking, cancel)()
	object, err := t.served.Load().Wait(waiting)
	if ctx.Err() == nil && t.isShutForGood() {
		return t.Get()
	}
	return object, err
}

// Err returns the error that [Tracked.Get] would.
func (t *Tracked[T]) Err() error { return t.served.Load().Err() }

// Done returns a channel that is closed once there is a copy.
// After a deletion it returns a new channel.
func (t *Tracked[T]) Done() <-chan struct{} { return t.served.Load().Done() }

// Name returns the name that the gate was created with.
func (t *Tracked[T]) Name() string { return t.name }

// Check is [Tracked.Err] as a health check; see [gate.Gate.Check].
func (t *Tracked[T]) Check(*http.Request) error { return t.Err() }

// Observe records the object that the program's own Create, Update or Patch
// returned, so that the program need not wait to see its write. The write must
// not be a dry run, and the caller must not modify the object afterwards.
// A nil object, or one of another name, changes nothing but the cause.
func (t *Tracked[T]) Observe(written T) {
	if err := t.source.checkIdentity(written); err != nil {
		t.report(fmt.Errorf("observing a write: %w", err))
		return
	}
	t.record(func() { t.ledger.written(written) })
}

// Confirm reads the object from the server, and returns a copy that is at
// least as new as the object was when Confirm was called. Call it before a
// decision that cannot be undone, and if it fails, put that decision off.
//
// Confirm is limited by ctx and by 30 s a request, but not by the budget. Its
// error matches [gate.ErrNotReady], and is never "not found".
func (t *Tracked[T]) Confirm(ctx context.Context) (T, error) {
	object, err := t.read(ctx)
	if err == nil {
		return object, nil
	}
	if ctx.Err() != nil {
		return object, fmt.Errorf("%s: %w: %w", t.name, gate.ErrNotReady, ctx.Err())
	}
	return object, fmt.Errorf("%s: %w: %v", t.name, gate.ErrNotReady, err)
}

func (t *Tracked[T]) handler() cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { t.onEvent(object, t.ledger.cached) },
		UpdateFunc: func(_, object any) { t.onEvent(object, t.ledger.cached) },
		DeleteFunc: func(object any) { t.onEvent(object, t.ledger.cachedDeletion) },
	}
}

func (t *Tracked[T]) onEvent(subject any, enter func(T)) {
	if key, err := cache.DeletionHandlingObjectToName(subject); err != nil || key != t.source.key() {
		return
	}
	if tombstone, ok := subject.(cache.DeletedFinalStateUnknown); ok {
		subject = tombstone.Obj
	}
	t.record(func() {
		if object, ok := subject.(T); ok {
			enter(object)
		} else {
			t.ledger.doubt() // an empty tombstone, or an informer of metadata only
		}
	})
}

// record changes the ledger, and then makes what is served agree with it.
func (t *Tracked[T]) record(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := t.ledger
	change()
	if t.isShutForGood() {
		return
	}

	if t.ledger.standing == present {
		t.served.Load().Set(t.ledger.newest)
	} else if before.standing == present {
		t.shut((t.budget - time.Since(t.created)).Truncate(time.Millisecond), errDeleted)
	}
	// Only news cuts the back-off short, or each failed read would cause the next.
	news := t.ledger.standing != before.standing || t.ledger.doubtedAt > before.doubtedAt
	if news && t.ledger.needsRead() {
		select {
		case t.wake <- struct{}{}:
		default:
		}
	}
}

func (t *Tracked[T]) shut(budget time.Duration, cause error) {
	empty := gate.NewValue[T](t.name, budget)
	empty.Report(cause)
	t.served.Store(empty)
}
