package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// forgottenInWait reports a component that is given an informer, stores its HasSynced, and then waits for the others
// only. Reading what one is given is never wrong by itself, but the unused field shows that the component meant to wait.
func (c *cache) forgottenInWait() []report.Finding {
	if c.IsEscaped() || len(c.Syncs) > 0 || len(c.Presence) > 0 ||
		!c.Graph.Steps(world.WaitSync).Any(func(wait *world.Step) bool { return c.addStoredSync(wait) != nil }) {
		return nil
	}
	for _, read := range c.Graph.Paths(c.Reads) {
		if caches.HandlerOf(read) != nil {
			continue
		}
		if wait := c.incompleteWait(read); wait != nil && c.addStoredSync(wait) != nil {
			return []report.Finding{c.unsynced(read)}
		}
	}
	return nil
}

// addStoredSync returns the edit that adds the informer's HasSynced to a wait, if a field holds it beside one that the
// wait already lists.
func (c *cache) addStoredSync(wait *world.Step) *report.Edit {
	for _, listed := range wait.Fields {
		for _, field := range listed.Parent.Fields {
			if field.Class == ir.Function && !field.Exported() && field.SyncOf == c.Informer {
				return &report.Edit{Call: wait, Field: field.Name, Beside: listed.Name}
			}
		}
	}
	return nil
}

// runsBefore reports whether the informer is sure to be started before the wait, which would otherwise hang.
func (c *cache) runsBefore(wait *world.Step) bool {
	return len(c.Starts) > 0 && !slices.ContainsFunc(c.Graph.AfterLaunching(c.Starts).Paths(world.Steps{wait}), func(p *world.Path) bool {
		return !p.Covered && (p.Scope.Constructor == nil || !c.startsOnlyIn(p.Scope.Constructor))
	})
}
