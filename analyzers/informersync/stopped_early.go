package informersync

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/repair"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// stoppedEarly reports an informer that lives only as long as the timeout meant for its first sync.
func stoppedEarly(c *judged) []report.Finding {
	lapse, ok := c.Lapse()
	if !ok {
		return nil
	}
	return []report.Finding{{
		Check: check.StoppedEarly, At: c.Graph.Paths(world.Steps{lapse.Start})[0].Upward(), Cause: lapse.Start, Use: lapse.Use,
		Repair: func(*world.Step) repair.Repair {
			return repair.OutliveTimeout{Start: lapse.Start.Position(), Timeout: positionOf(lapse.Start.Deadline.Made)}
		},
		Harm: harm.Harm{Level: harm.Lasts, Does: "rely on a cache that has gone stale", At: lapse.Use},
		Message: fmt.Sprintf("%s starts informers with the context of the sync timeout, so their caches go stale when it ends; "+
			"start them with the long-lived context", lapse.Start.Func().ShortName()),
		Trace: []report.Note{
			report.At(lapse.Start.Deadline.Made, "sets a timeout"), report.At(lapse.Start, "the informers stop when it ends"),
			report.At(lapse.Wait, "it is meant for this wait"), report.At(lapse.Use, "still relies on %s afterwards", caches.Title(c.Informer)),
		},
	}}
}
