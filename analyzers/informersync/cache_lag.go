package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
)

// cacheLag reports code that expects a synced cache to be current.
func cacheLag(w *replay.World) []replay.Finding {
	var findings []replay.Finding
	for _, read := range slices.Concat(w.Steps(replay.Get), w.Steps(replay.ClientRead)) {
		if read.Informer.Resource == "" || len(awaited(w, read)) > 0 {
			continue
		}
		finding := replay.Finding{Check: check.CacheLag, At: replay.Steps{read}, Cause: read, Subject: read.Informer.Name}
		reader := replay.ShortName(read.Func())
		if write := ownWrite(read); write != nil {
			finding.Message = fmt.Sprintf("%s reads back from the cache a %s that it has just written, and can get the old copy or "+
				"none; use the object that the write returned, or kubegate.Track's Observe", reader, read.Informer.Name)
			finding.Trace = []replay.Note{write.Note("writes to the API server"), read.Note("the cache may not show it yet")}
		} else if deletion := deletesOnMiss(w, read); deletion != nil {
			finding.Message = fmt.Sprintf("%s deletes an object because one %s is missing from the cache, which may only be behind; "+
				"confirm the miss with a live read first", reader, read.Informer.Name)
			finding.Trace = []replay.Note{read.Note("the cache may be behind"), deletion.Note("deletes on that miss alone")}
		} else {
			continue
		}
		findings = append(findings, finding)
	}
	return findings
}

// ownWrite returns a write of the cached kind that always comes before the read in the same function.
func ownWrite(read *replay.Step) *replay.Step {
	return read.Frame.Steps.Where(func(step *replay.Step) bool {
		return read.Func().Dominates(step.Ref, read.Ref) && step.Reaches(func(s *replay.Step) bool {
			return s.Kind == replay.Publish && !known.IsDeletion(s.Op().Name) && writesKind(s, read.Informer.Resource)
		})
	}).First()
}

// deletesOnMiss returns a deletion that runs only if the read misses, with no live read in between.
func deletesOnMiss(w *replay.World, read *replay.Step) *replay.Step {
	missed := w.Consequence(read, miss(read))
	if missed.Outcome == nil {
		return nil
	}
	found := w.Consequence(read, replay.Verdict{Result: missed.Verdict.Result, Truth: missed.Verdict.Truth.Not()})
	return read.Frame.Of(replay.Publish).Where(func(s *replay.Step) bool {
		return known.IsDeletion(s.Op().Name) && missed.Outcome.Reaches(s.Ref) && found.Outcome.Skips(s.Ref) &&
			!slices.ContainsFunc(read.Func().Ops[read.Ref+1:max(read.Ref+1, s.Ref)], func(op ir.Op) bool { return op.Role == known.APIRead })
	}).First()
}
