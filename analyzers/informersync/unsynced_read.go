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

// unsyncedRead reports a lister or store that can be read before any wait that covers it.
func unsyncedRead(c *cache) []report.Finding {
	// Unseen code that gets the factory before its Start cannot have waited by the time that it returns.
	if c.Gate || c.Escaped || c.Factory != nil && c.Factory.EscapedRunning {
		return nil
	}
	if len(c.Starts) == 0 {
		return c.forgottenInWait()
	}
	paths := c.unprotected(c.Reads.Where(c.trustsMiss), slices.Concat(c.Waits, c.Presence))
	if len(paths) == 0 {
		return c.returnedUnsynced()
	}
	read := c.mostTelling(paths)
	finding := c.unsynced(read)
	finding.Trace = slices.Insert(finding.Trace, 1, report.At(c.Start(), "starts it"))
	return []report.Finding{finding}
}

// mostTelling prefers a read whose miss is papered over, and then one in the package under analysis.
func (c *cache) mostTelling(paths []*world.Path) *world.Path {
	guessed := map[*world.Step]bool{}
	for _, g := range c.guesses() {
		guessed[g.Steps()[len(g.Steps())-1]] = true
	}
	score := func(p *world.Path) (score int) {
		if guessed[p.Step] {
			score += 4
		}
		if caches.HandlerOf(p) == nil {
			score += 2
		}
		if p.Step.Func().Package == c.Graph.Package.Path {
			score++
		}
		return score
	}
	return slices.MaxFunc(paths, func(a, b *world.Path) int { return score(a) - score(b) })
}

func (c *cache) unsynced(read *world.Path) report.Finding {
	remedy := "wait for its HasSynced first, or use kubegate.Synced where start-up must not block"
	wait := c.incompleteWait(read)
	switch handler := caches.HandlerOf(read); {
	case handler != nil:
		remedy = fmt.Sprintf("add the handler of %s only after the wait, or let it just enqueue a key", caches.Title(handler.Informer))
		wait = nil
	case c.Reflector:
		remedy, wait = "use an informer and wait for its HasSynced, or kubegate.Track for one object", nil
	case wait != nil && len(c.Starts) > 0 && len(order.Uncovered(c.Graph.After(world.Steps{wait}).Paths(c.Starts))) == 0:
		remedy, wait = "wait for its HasSynced once it has been started", nil
	case wait != nil:
		remedy = "add its HasSynced to the wait in " + wait.Func().ShortName()
	}
	finding := report.Finding{
		Check: check.UnsyncedRead, At: slices.Concat(world.Steps{read.Step, wait, c.Start()}, read.Upward()), Cause: c.Origin(), Subject: c.Name,
		Message: fmt.Sprintf("%s can read %s before it has synced, and take an empty cache for the truth; %s",
			read.Step.Func().ShortName(), caches.Title(c.Informer), remedy),
		Trace: []report.Note{report.At(c.Origin(), "requests %s", caches.Title(c.Informer)), report.At(wait, "this wait leaves it out")},
	}
	finding.Trace = append(finding.Trace, report.Route(read.Steps())...)
	finding.Trace = append(finding.Trace, report.At(read.Step, "reads the cache, which may still be empty"))
	if wait != nil && (c.Given && len(c.Starts) == 0 || c.runsBefore(wait)) {
		finding.Edit = c.addStoredSync(wait)
	}
	return finding
}

// incompleteWait returns the last wait for other informers on the way to a read, or nil.
func (c *cache) incompleteWait(read *world.Path) *world.Step {
	waits := c.Graph.Steps(world.WaitSync).Where(func(s *world.Step) bool {
		related := s.Func().Package == read.Step.Func().Package || s.Siblings().Any(func(test *world.Step) bool {
			return test.Informer != nil && (test.Informer.Factory == c.Factory || test.Informer.Given)
		})
		return s.Informer == nil && s.Factory == nil && related
	})
	holding := world.Above(waits, world.IsCall)
	for at := read; at != nil; at = at.Up {
		for _, step := range slices.Backward(at.Step.Frame.Steps) {
			if !step.Precedes(at.Step) {
				continue
			}
			if found := firstWait(step, waits, holding); found != nil {
				return found
			}
		}
	}
	return nil
}

// firstWait returns the step if it is one of the waits, or else the call through which it reaches one. A helper from
// another package, or one that is given its list, is not where the list of informers is written.
func firstWait(step *world.Step, waits world.Steps, holding map[*world.Frame]bool) *world.Step {
	if slices.Contains(waits, step) {
		return step
	}
	if step.Kind != world.Call || !holding[step.Callee] {
		return nil
	}
	if step.Callee.Func.Package == step.Func().Package && !slices.ContainsFunc(step.Callee.Func.Ops, isList) {
		delete(holding, step.Callee)
		for _, inner := range step.Callee.Steps {
			if found := firstWait(inner, waits, holding); found != nil {
				return found
			}
		}
	}
	return step
}

func isList(op ir.Op) bool {
	return op.Kind == ir.Param && (op.Class == ir.Slice || op.Class == ir.Function || op.Shape != known.Plain)
}

// returnedUnsynced reports an exported function that starts an informer and returns its lister with no way to wait.
func (c *cache) returnedUnsynced() []report.Finding {
	if c.IsExposed() || c.IsEscaped() || len(c.Waits)+len(c.Presence) > 0 {
		return nil
	}
	for _, entry := range c.ReturnedBy {
		if !entry.IsPublic() || !c.startsOnlyIn(entry) {
			continue
		}
		start := c.Graph.Paths(c.Starts)[0]
		return []report.Finding{{
			Check: check.UnsyncedRead, At: start.Upward(), Cause: c.Origin(), Subject: c.Name,
			Message: fmt.Sprintf("%s returns the lister of %s before it has synced, and gives its callers no way to wait; "+
				"wait for its HasSynced first, or return a kubegate.Synced gate too", entry.Func.ShortName(), caches.Title(c.Informer)),
			Trace: []report.Note{
				report.At(c.Origin(), "requests %s", caches.Title(c.Informer)),
				report.At(start.Step, "starts it, and nothing waits"),
				report.At(entry.Steps[0], "returns a lister whose cache may still be empty"),
			},
		}}
	}
	return nil
}

// trustsMiss reports whether a read takes a miss at its word, and does not go on to ask the API server.
func (c *cache) trustsMiss(read *world.Step) bool {
	trusts := true
	flow.FollowFailure(read, caches.Miss(read), func(missed *flow.Consequence) bool {
		if missed.Outcome == nil || missed.Cause != nil && missed.Cause.Cause != nil {
			return false
		}
		for i, op := range missed.Step.Func().Ops {
			if ref := ir.Ref(i); op.Role == known.APIRead && missed.Outcome.Reaches(ref) && missed.Outcome.Controls(ref) {
				found := flow.ConsequenceOf(missed.Step, flow.Answer{Result: missed.Answer.Result, Truth: missed.Answer.Truth.Not()})
				trusts = trusts && found.Outcome.Reaches(ref)
			}
		}
		return trusts
	})
	return trusts
}
