package goroutineorder

import (
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/states"
	"github.com/startuplint/startuplint/internal/world"
)

// An early use is a read that can come before the first write, and does harm then.
type early struct {
	*states.Race
	harm harm.Harm
}

// earlyUses asks for the costly verdict only on the reads that would do harm if they came early.
func earlyUses(s *states.State) []early {
	if s.Graph.Spent(s.Setters[0]) {
		return nil
	}
	var reads world.Steps
	for _, race := range s.Suspects() {
		if !slices.Contains(reads, race.Read.Step) && harm.OfRace(race).Level != harm.None {
			reads = append(reads, race.Read.Step)
		}
	}
	if len(reads) == 0 {
		return nil
	}
	_, harmful := judge(s, reads)
	// The shortest way tells the story best.
	slices.SortStableFunc(harmful, func(a, b early) int { return a.ReadSteps().Distance() - b.ReadSteps().Distance() })
	return harmful
}

// judge returns the verdict on each way to the reads, and the early ones with their harm.
func judge(s *states.State, reads world.Steps) (uses []order.Use, harmful []early) {
	for _, use := range s.Uses(reads) {
		if use.Race != nil {
			if end := harm.OfRace(use.Race); end.Level == harm.None {
				use.Judgement = order.Because(order.Ordered, "the read can come early, but "+end.Does)
			} else {
				harmful = append(harmful, early{use.Race, end})
			}
		}
		uses = append(uses, use.Use)
	}
	return uses, harmful
}

// thingsOf judges every read of the states that two goroutines share, for the map.
func thingsOf(all []*states.State) (things []report.Thing) {
	for _, s := range all {
		if !s.IsContended() {
			continue
		}
		thing := report.Thing{Kind: check.State, Name: s.String(), Subject: s.String(), Made: s.Origin(), Starts: s.Setters}
		if s.Graph.Spent(s.Setters[0]) {
			thing.Doubt = order.Because(order.Unknown, s.Graph.GaveUp.Reason)
		} else {
			thing.Uses, _ = judge(s, s.Reads)
		}
		things = append(things, thing)
	}
	return things
}

// finding starts a finding on the line to edit, whose trace shows both goroutines.
func (e early) finding(id check.ID) report.Finding {
	name := e.String()
	return report.Finding{
		Check: id, At: slices.Concat(world.Steps{e.Edit()}, e.Read.Upward()), Cause: e.Edit(), Use: e.Read.Step, Harm: e.harm, Subject: name,
		Formerly: slices.Concat(world.Steps{e.Reader().Origin(), e.ReadBranch.Origin()}, e.Read.Upward()),
		Trace: slices.Concat(
			report.Route(e.WriteSteps()), []report.Note{report.At(e.Write.Step, "first sets %s", name)},
			report.Route(e.ReadSteps()), []report.Note{report.At(e.Read.Step, "reads %s, which may still be unset", name), e.end()},
		),
	}
}

func (e early) end() report.Note {
	if e.harm.At == nil || e.harm.At.Position().Line == e.Read.Step.Position().Line {
		return report.Note{}
	}
	return report.At(e.harm.At, "can then %s", e.harm.Does)
}
