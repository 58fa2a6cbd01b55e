package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// cacheLag reports code that expects a synced cache to be current.
func cacheLag(w *order.Graph) []report.Finding {
	var findings []report.Finding
	for _, read := range slices.Concat(w.Steps(world.Get), w.Steps(world.ClientRead)) {
		if read.Informer.Resource == "" || len(caches.Awaited(w, read)) > 0 {
			continue
		}
		finding := report.Finding{Check: check.CacheLag, At: world.Steps{read}, Cause: read, Subject: read.Informer.Name}
		reader := read.Func().ShortName()
		if write := ownWrite(read); write != nil {
			finding.Message = fmt.Sprintf("%s reads back from the cache a %s that it has just written, and can get the old copy or "+
				"none; use the object that the write returned, or kubegate.Track's Observe", reader, read.Informer.Name)
			finding.Trace = []report.Note{report.At(write, "writes to the API server"), report.At(read, "the cache may not show it yet")}
		} else if deletion := deletesOnMiss(w, read); deletion != nil {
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

// ownWrite returns a write of the cached kind that always comes before the read in the same function.
func ownWrite(read *world.Step) *world.Step {
	return read.Frame.Steps.Where(func(step *world.Step) bool {
		return read.Func().Dominates(step.Ref, read.Ref) && step.Reaches(func(s *world.Step) bool {
			return s.Kind == world.Publish && !known.IsDeletion(s.Op().Name) && writesKind(s, read.Informer.Resource)
		})
	}).First()
}

// deletesOnMiss returns a deletion that runs only if the read misses, with no live read in between.
func deletesOnMiss(w *order.Graph, read *world.Step) *world.Step {
	missed := flow.ConsequenceOf(read, caches.Miss(read))
	if missed.Outcome == nil {
		return nil
	}
	found := flow.ConsequenceOf(read, flow.Answer{Result: missed.Answer.Result, Truth: missed.Answer.Truth.Not()})
	return read.Frame.Of(world.Publish).Where(func(s *world.Step) bool {
		return known.IsDeletion(s.Op().Name) && missed.Outcome.Reaches(s.Ref) && found.Outcome.Skips(s.Ref) &&
			!slices.ContainsFunc(read.Func().Ops[read.Ref+1:max(read.Ref+1, s.Ref)], func(op ir.Op) bool { return op.Role == known.APIRead })
	}).First()
}
