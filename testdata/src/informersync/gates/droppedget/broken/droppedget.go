// The error of a gate's Get is dropped, and the zero value is used.
package broken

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
	quota, _ := m.quota.Get() // want `Allows.*\(swallowed-wait\)`
	return used < quota, nil
}
