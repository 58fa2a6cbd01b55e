package kubegate

import (
	"context"
	"fmt"
	"time"

	"github.com/startuplint/startuplint/gate"
)

// syncCheckPeriod is how late a Synced gate can open. The oldest supported
// client-go has no channel for a sync, so one goroutine asks for all waiters.
const syncCheckPeriod = 10 * time.Millisecond

// A Syncer is an informer, or the registration that its AddEventHandler
// returns. Only the registration covers state that the handler builds.
type Syncer interface {
	HasSynced() bool
}

// Synced returns a gate that opens once every syncer has synced. It does not
// block, and does not start informers. Until the gate opens, its cause names
// the first syncer that is behind, by its place in the arguments.
// The name and the budget are as for [gate.New]. If ctx ends first, the gate
// stays shut.
func Synced(ctx context.Context, name string, budget time.Duration, first Syncer, more ...Syncer) *gate.Gate {
	g := gate.New(name, budget)
	go openOnSync(ctx, g, append([]Syncer{first}, more...))
	return g
}

func openOnSync(ctx context.Context, g *gate.Gate, syncers []Syncer) {
	ticker := time.NewTicker(syncCheckPeriod)
	defer ticker.Stop()
	for i, syncer := range syncers {
		behind := fmt.Errorf("cache %d of %d has not synced", i+1, len(syncers))
		g.Report(behind)
		for !syncer.HasSynced() {
			select {
			case <-ticker.C:
			case <-ctx.Done():
				g.Report(fmt.Errorf("%w, and is no longer checked: %w", behind, context.Cause(ctx)))
				return
			}
		}
	}
	g.Open()
}
