package kubegate

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// stopCheckPeriod is how late the stop of an informer is noticed. It has no channel for that.
const stopCheckPeriod = 100 * time.Millisecond

var errInformerStopped = errors.New("its informer has stopped")

// waitForStop blocks until ctx ends or the informer stops, and says which.
func waitForStop(ctx context.Context, informer Informer) error {
	stoppable, ok := informer.(interface{ IsStopped() bool })
	if !ok {
		<-ctx.Done()
		return context.Cause(ctx)
	}
	ticker := time.NewTicker(stopCheckPeriod)
	defer ticker.Stop()
	for !stoppable.IsStopped() {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return errInformerStopped
}

// shutForGood withdraws the copy, which nothing would keep current.
func (t *Tracked[T]) shutForGood(cause error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.shut(0, fmt.Errorf("no longer tracked: %w", cause))
	t.endTracking()
}

func (t *Tracked[T]) isShutForGood() bool { return t.tracking.Err() != nil }

// report records why the gate is shut, unless it is shut for good.
func (t *Tracked[T]) report(cause error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.isShutForGood() {
		t.served.Load().Report(cause)
	}
}
