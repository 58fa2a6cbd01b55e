package informersync

import (
	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/report"
)

// repair returns the edit that adds the informer's HasSynced to a wait, if a field holds it beside one that the wait
// already lists. It returns nil where the wait could then hang.
func repair(c *judged, cause caches.Cause) *report.Edit {
	stored, listed := c.StoredSync(cause.Step)
	if stored == nil || len(c.Starts) > 0 && !c.RunsBefore(cause.Step) {
		return nil
	}
	return &report.Edit{Call: cause.Step, Field: stored.Name, Beside: listed.Name}
}
