package kubegate

import (
	"cmp"
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	firstRetryDelay      = 50 * time.Millisecond
	defaultMaxRetryDelay = 5 * time.Second
	readTimeout          = 30 * time.Second // so that one hung request cannot end the retries
)

func (t *Tracked[T]) readWhenNeeded(ctx context.Context) {
	maxDelay := cmp.Or(t.source.MaxRetryDelay, defaultMaxRetryDelay)
	delay := firstRetryDelay
	for ctx.Err() == nil {
		var retry <-chan time.Time
		if t.readIfNeeded(ctx) == nil {
			delay = firstRetryDelay
		} else {
			delay = min(delay, maxDelay)
			retry = time.After(wait.Jitter(delay/2, 1)) // jitter that stays below the cap
			delay *= 2
		}
		select {
		case <-retry:
		case <-t.wake:
		case <-ctx.Done():
		}
		t.honourRetryAfter(ctx)
	}
}

// honourRetryAfter waits for as long as the server has asked. News does not cut that short.
func (t *Tracked[T]) honourRetryAfter(ctx context.Context) {
	t.mu.Lock()
	left := time.Until(t.retryAfter)
	t.mu.Unlock()
	if left > 0 {
		select {
		case <-time.After(left):
		case <-ctx.Done():
		}
	}
}

func (t *Tracked[T]) readIfNeeded(ctx context.Context) error {
	t.mu.Lock()
	needed := t.ledger.needsRead()
	t.mu.Unlock()
	if !needed {
		return nil
	}
	_, err := t.read(ctx)
	return err
}

// read asks the server until it has an answer that other news did not overtake.
func (t *Tracked[T]) read(ctx context.Context) (T, error) {
	var none T
	for {
		newest, settled, err := t.readOnce(ctx)
		if settled {
			return newest, nil
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			t.report(err)
			return none, err
		}
	}
}

func (t *Tracked[T]) readOnce(ctx context.Context) (newest T, settled bool, err error) {
	t.mu.Lock()
	started := t.ledger.now()
	t.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	object, err := t.source.Read(ctx)
	if err == nil {
		err = t.source.checkIdentity(object)
	}

	t.record(func() {
		if err == nil {
			settled, err = t.ledger.found(object, started)
			newest = t.ledger.newest
		} else if apierrors.IsNotFound(err) {
			t.ledger.notFound(started)
		} else if seconds, ok := apierrors.SuggestsClientDelay(err); ok {
			t.retryAfter = time.Now().Add(time.Duration(seconds) * time.Second)
		}
	})
	return newest, settled, err
}
