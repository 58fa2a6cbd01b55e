// Each waiting helper, old or new, is a poll, and a constant timeout is named.
package wrong

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Kiln struct{ fired func(batch string) bool }

const batch = "first"

func (k *Kiln) Plate() (string, error) {
	return batch, wait.Poll(time.Second, 2*time.Second, func() (bool, error) { return k.fired(batch), nil }) // want `Plate.*up to 2s.*\(poll-in-getter\)`
}

func (k *Kiln) Bowl() (string, error) {
	return batch, wait.PollImmediate(time.Second, 3*time.Second, func() (bool, error) { return k.fired(batch), nil }) // want `Bowl.*up to 3s.*\(poll-in-getter\)`
}

func (k *Kiln) Jug() (string, error) {
	return batch, wait.PollImmediate(time.Second, 0, func() (bool, error) { return k.fired(batch), nil }) // want `Jug.*polls on every call.*\(poll-in-getter\)`
}

func (k *Kiln) Vase() (string, error) {
	return batch, wait.PollInfinite(time.Second, func() (bool, error) { return k.fired(batch), nil }) // want `Vase.*polls on every call.*\(poll-in-getter\)`
}

func (k *Kiln) Urn() (string, error) {
	return batch, wait.PollImmediateInfinite(time.Second, func() (bool, error) { return k.fired(batch), nil }) // want `Urn.*polls on every call.*\(poll-in-getter\)`
}

func (k *Kiln) Cup(ctx context.Context) (string, error) {
	return batch, wait.PollUntilContextTimeout(ctx, time.Second, 4*time.Second, true, func(context.Context) (bool, error) { return k.fired(batch), nil }) // want `Cup.*up to 4s.*\(poll-in-getter\)`
}

func (k *Kiln) Tile() (string, error) {
	return batch, wait.ExponentialBackoff(wait.Backoff{Duration: time.Second, Steps: 5}, func() (bool, error) { return k.fired(batch), nil }) // want `Tile.*polls.*\(poll-in-getter\)`
}

func (k *Kiln) Brick(ctx context.Context) (string, error) {
	return batch, wait.ExponentialBackoffWithContext(ctx, wait.Backoff{Duration: time.Second, Steps: 5}, func(context.Context) (bool, error) { return k.fired(batch), nil }) // want `Brick.*polls.*\(poll-in-getter\)`
}
