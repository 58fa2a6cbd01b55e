// The error of a gate's Get is returned.
package fixed

import (
	"context"
	"time"

	"github.com/startuplint/startuplint/gate"
)

type Meter struct{ quota *gate.Value[int] }

func NewMeter(ctx context.Context, probe func(context.Context) (int, error)) *Meter {
	m := &Meter{quota: gate.NewValue[int]("quota", time.Minute)}
	go m.quota.Refresh(ctx, time.Minute, probe)
	return m
}

func (m *Meter) Allows(used int) (bool, error) {
	quota, err := m.quota.Get()
	if err != nil {
		return false, err
	}
	return used < quota, nil
}
