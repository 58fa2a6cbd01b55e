// The same polls are each for the item that was asked for.
package fixed

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Kiln struct{ fired func(batch string) bool }

func (k *Kiln) Plate(batch string) (string, error) {
	return batch, wait.Poll(time.Second, 2*time.Second, func() (bool, error) { return k.fired(batch), nil })
}

func (k *Kiln) Bowl(batch string) (string, error) {
	return batch, wait.PollImmediate(time.Second, 3*time.Second, func() (bool, error) { return k.fired(batch), nil })
}

func (k *Kiln) Jug(batch string) (string, error) {
	return batch, wait.PollImmediate(time.Second, 0, func() (bool, error) { return k.fired(batch), nil })
}

func (k *Kiln) Vase(batch string) (string, error) {
	return batch, wait.PollInfinite(time.Second, func() (bool, error) { return k.fired(batch), nil })
}

func (k *Kiln) Urn(batch string) (string, error) {
	return batch, wait.PollImmediateInfinite(time.Second, func() (bool, error) { return k.fired(batch), nil })
}

func (k *Kiln) Cup(ctx context.Context, batch string) (string, error) {
	return batch, wait.PollUntilContextTimeout(ctx, time.Second, 4*time.Second, true, func(context.Context) (bool, error) { return k.fired(batch), nil })
}

func (k *Kiln) Tile(batch string) (string, error) {
	return batch, wait.ExponentialBackoff(wait.Backoff{Duration: time.Second, Steps: 5}, func() (bool, error) { return k.fired(batch), nil })
}

func (k *Kiln) Brick(ctx context.Context, batch string) (string, error) {
	return batch, wait.ExponentialBackoffWithContext(ctx, wait.Backoff{Duration: time.Second, Steps: 5}, func(context.Context) (bool, error) { return k.fired(batch), nil })
}
