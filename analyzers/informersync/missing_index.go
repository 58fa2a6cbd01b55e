package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// missingIndex reports a read by an index that nothing registers, or that is registered too late.
func missingIndex(w *order.Graph) (findings []report.Finding) {
	for _, index := range caches.Indexes(w) {
		for _, read := range index.EarlyReads(w) {
			findings = append(findings, unindexed(index, read))
		}
	}
	return findings
}

func unindexed(index *caches.Index, read *world.Path) report.Finding {
	reader, cache, register := read.Step.Func().ShortName(), caches.Title(index.Informer), "AddIndexers"
	if read.Step.Kind == world.ClientRead {
		register = "IndexField"
	}
	finding := report.Finding{
		Check: check.MissingIndex, Cause: read.Step, Path: read, Subject: index.Name + " " + index.Key, Harm: harm.OfFailure(read),
		Trace: append(report.Route(read.Steps()), report.At(read.Step, "fails without the index %s", index.Key)),
	}
	if add := index.Adds.First(); add != nil {
		finding.At = world.Steps{add}
		finding.Message = fmt.Sprintf("%s can read %s by %q before this registers that index, which fails; call %s before the start",
			reader, cache, index.Key, register)
		finding.Trace = append(finding.Trace, report.At(add, "registers it only here"))
		return finding
	}
	if finding.Harm.Level != harm.None {
		finding.Harm = harm.Harm{Level: harm.Lasts, Does: "fail every time", At: read.Step}
	}
	// Where the read lies in another package, the call that sets its task up is the place to register the index.
	finding.At = read.Upward()
	if launch := read.Goroutine(); launch != nil && launch.Site != nil {
		finding.At = slices.Concat(read.Local().Reversed(), world.Steps{launch.Site})
	}
	finding.Message = fmt.Sprintf("%s reads %s by %q, which fails as nothing registers that index; call %s for it before the start",
		reader, cache, index.Key, register)
	return finding
}
