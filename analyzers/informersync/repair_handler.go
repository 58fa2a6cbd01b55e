package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/world"
)

// repairPartial lists the ways to make a use of what a handler builds wait for the handler's registration or, if it
// has none, for its informer.
func repairPartial(state *caches.Derived, use order.Use) (ways repair.FirstOf) {
	c, added := state.Cache, state.Handler.Added
	if state.Queued || caches.CanStall(state.Handler) {
		return nil
	}
	var synced repair.Synced = informerOf(c.Informer)
	if state.HasRegistration() {
		synced = repair.Registration{Added: added.Position(), Name: registrationName(c.Graph, added)}
	}
	canAwait := func(at *world.Step) bool { return c.CanAwaitHandler(state.Handler, at) && caches.MayBlock(c.Graph, at) }
	for _, wait := range c.WaitsBefore(use.Path) {
		if state.HasRegistration() && canAwait(wait) && !caches.IsTimeoutIgnored(wait) {
			ways = append(ways, repair.ExtendWait{Wait: wait.Position(), For: synced})
		}
	}
	for _, at := range use.Path.Steps() {
		if !at.Outside() && len(c.Starts) > 0 && canAwait(at) {
			ways = append(ways, waitBefore(c, synced, at))
		}
	}
	return ways
}

// registrationName numbers the package's handlers of one resource, so that two fixes never declare the same name.
func registrationName(w *order.Graph, added *world.Step) string {
	alike := positionsOf(w.Steps(world.AddHandler).Where(func(s *world.Step) bool {
		return s.Informer.Name == added.Informer.Name && s.Func().Package == added.Func().Package
	}))
	slices.SortFunc(alike, check.Position.Compare)
	name := added.Informer.Name
	if name == "" {
		name = "Event"
	}
	if i := slices.Index(alike, added.Position()); i > 0 {
		return fmt.Sprint(name, i+1)
	}
	return name
}
