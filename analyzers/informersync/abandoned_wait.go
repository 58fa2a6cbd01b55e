package informersync

import (
	"fmt"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// abandonedWait reports a timeout after which the program stays unhealthy, although its cache goes on to sync.
func abandonedWait(w *order.Graph) (findings []report.Finding) {
	for _, wait := range caches.AbandonedWaits(w) {
		findings = append(findings, report.Finding{
			Check: check.SwallowedWait, At: world.Steps{wait.GivenUp}, Cause: wait.GivenUp, Use: wait.Health,
			Harm: harm.Harm{Level: harm.Lasts, Does: "stay unhealthy for good", At: wait.Health},
			Message: fmt.Sprintf("when this wait times out, %s leaves the program unhealthy for good, although the cache goes on to sync; "+
				"go on waiting, or exit", wait.GivenUp.Func().ShortName()),
			Trace: []report.Note{report.At(wait.Timed, "this wait can time out"), report.At(wait.Health, "only this says that the program is healthy")},
		})
	}
	return findings
}
