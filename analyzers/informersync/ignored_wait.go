package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// ignoredWait reports a wait that can time out, whose result is dropped or only logged before the cache is read.
func ignoredWait(c *judged) (findings []report.Finding) {
	for _, wait := range c.IgnoredWaits() {
		for _, read := range wait.Reads {
			ends := harm.OfMiss(c.Cache, read)
			if ends.Level == harm.None {
				continue
			}
			findings = append(findings, report.Finding{
				Check: check.IgnoredWait, At: append(world.Steps{wait.Dropped}, read.Upward()...), Cause: wait.Dropped, Use: read.Step, Harm: ends,
				Message: fmt.Sprintf("%s goes on when its wait for %s times out, so %s can %s; return an error when the wait fails",
					wait.Dropped.Func().ShortName(), caches.Title(c.Informer), read.Step.Func().ShortName(), ends.Does),
				Trace: slices.Concat([]report.Note{
					report.At(wait.Timed, "this wait can time out"), report.At(wait.Dropped, "the failure is dropped or only logged"),
				}, report.Route(read.Steps()), endOf(read.Step, "reads the cache, which may still be empty", ends)),
			})
		}
	}
	return findings
}
