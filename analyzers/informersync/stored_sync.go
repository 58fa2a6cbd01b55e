package informersync

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/replay"
)

// forgottenInWait reports a component that is given an informer, stores its HasSynced, and then waits for the others
// only. Reading what one is given is never wrong by itself, but the unused field shows that the component meant to wait.
func (c *cache) forgottenInWait() []replay.Finding {
	if c.escaped() || len(c.syncs) > 0 || len(c.presence) > 0 ||
		!c.world.Steps(replay.WaitSync).Any(func(wait *replay.Step) bool { return c.addStoredSync(wait) != nil }) {
		return nil
	}
	for _, read := range c.world.Paths(c.reads) {
		if handlerOf(read) != nil {
			continue
		}
		if wait := c.incompleteWait(read); wait != nil && c.addStoredSync(wait) != nil {
			return []replay.Finding{c.unsynced(read)}
		}
	}
	return nil
}

// addStoredSync returns the edit that adds the informer's HasSynced to a wait, if a field holds it beside one that the
// wait already lists.
func (c *cache) addStoredSync(wait *replay.Step) *replay.Edit {
	for _, listed := range wait.Fields {
		for _, field := range listed.Parent.Fields() {
			if field.Class == ir.Function && !field.Exported() && field.HoldsSyncOf(c.Informer) {
				return &replay.Edit{Call: wait, Field: field.Name, Beside: listed.Name}
			}
		}
	}
	return nil
}

// runsBefore reports whether the informer is sure to be started before the wait, which would otherwise hang.
func (c *cache) runsBefore(wait *replay.Step) bool {
	return len(c.starts) > 0 && !slices.ContainsFunc(c.world.AfterLaunching(c.starts).Paths(replay.Steps{wait}), func(p *replay.Path) bool {
		return !p.Covered && (p.Scope.Constructor == nil || !c.startsOnlyIn(p.Scope.Constructor))
	})
}
