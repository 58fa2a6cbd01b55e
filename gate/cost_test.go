package gate_test

import (
	"errors"
	"sync/atomic"
	"testing"

	"github.com/startuplint/startuplint/gate"
)

func openGates() (*gate.Gate, *gate.Value[int]) {
	g := gate.New("disk", 0)
	g.Open()
	v := gate.NewValue[int]("load", 0)
	v.Set(7)
	return g, v
}

func TestReadingAnOpenGateDoesNotAllocate(t *testing.T) {
	g, v := openGates()
	ctx := t.Context()
	allocs := testing.AllocsPerRun(100, func() {
		_, getErr := v.Get()
		_, waitErr := v.Wait(ctx)
		if err := errors.Join(getErr, waitErr, v.Err(), g.Err(), g.Wait(ctx)); err != nil {
			t.Fatal(err)
		}
	})
	if allocs != 0 {
		t.Errorf("got %v allocations, want none", allocs)
	}
}

// The loops count to b.N because b.Loop's own bookkeeping costs more than a
// load, and would hide the difference. An atomic load is never optimized away.
func BenchmarkReadOpen(b *testing.B) {
	g, v := openGates()
	ctx := b.Context()
	flag := new(atomic.Bool)
	flag.Store(true)

	b.Run("atomic.Bool.Load", func(b *testing.B) {
		for range b.N {
			if !flag.Load() {
				b.Fatal("not set")
			}
		}
	})
	b.Run("Gate.Err", func(b *testing.B) {
		for range b.N {
			if g.Err() != nil {
				b.Fatal("shut")
			}
		}
	})
	b.Run("Gate.Wait", func(b *testing.B) {
		for range b.N {
			if g.Wait(ctx) != nil {
				b.Fatal("shut")
			}
		}
	})
	b.Run("Value.Get", func(b *testing.B) {
		for range b.N {
			if _, err := v.Get(); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("Value.Wait", func(b *testing.B) {
		for range b.N {
			if _, err := v.Wait(ctx); err != nil {
				b.Fatal(err)
			}
		}
	})
}
