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

// cacheLag reports code that expects a synced cache to be current.
func cacheLag(w *order.Graph) []report.Finding {
	var findings []report.Finding
	for _, read := range slices.Concat(w.Steps(world.Get), w.Steps(world.ClientRead)) {
		if read.Informer.Resource == "" || len(caches.Awaited(read)) > 0 {
			continue
		}
		finding := report.Finding{Check: check.CacheLag, At: world.Steps{read}, Cause: read, Subject: read.Informer.Name}
		reader := read.Func().ShortName()
		if write := caches.OwnWrite(read); write != nil {
			finding.Harm = harm.Harm{Level: harm.Lasts, Does: "get the old copy or none", At: read}
			finding.Message = fmt.Sprintf("%s reads back from the cache the %s that it has just written, and can get the old copy or "+
				"none; use the object that the write returned", reader, read.Informer.Name)
			finding.Trace = []report.Note{report.At(write, "writes to the API server"), report.At(read, "the cache may not show it yet")}
		} else if deletion := caches.DeletesOnMiss(read); deletion != nil {
			finding.Harm = harm.Harm{Level: harm.Lasts, Does: "delete an object that is still in use", At: deletion}
			finding.Message = fmt.Sprintf("%s deletes an object because one %s is missing from the cache, which may only be behind; "+
				"confirm the miss with a live read first", reader, read.Informer.Name)
			finding.Trace = []report.Note{report.At(read, "the cache may be behind"), report.At(deletion, "deletes on that miss alone")}
		} else {
			continue
		}
		findings = append(findings, finding)
	}
	return findings
}
