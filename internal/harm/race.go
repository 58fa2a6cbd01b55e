package harm

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/states"
	"github.com/startuplint/startuplint/internal/world"
)

// A race is a read that comes before a variable's first write.
type race struct{ *states.Race }

// OfRace returns the harm of a read that wins against the first write.
func OfRace(lost *states.Race) Harm {
	r := race{lost}
	if r.Read.Step.Kind == world.Write {
		return Harm{Level: Heals, Does: "be overwritten, and stop nothing", At: r.Write.Step}
	}
	if r.IsSimplyTrue() {
		return Harm{Level: None, Does: isTrue}
	}
	q := inquiryInto(r.Graph.Tracer(), r.Read, r.Trace())
	r.Graph.Charge(len(q.trace.Changes()) + len(q.effects))
	end := q.judge(r.crashes, r.hangs, r.leavesRunning, r.isTrue, denies, admitted(retries), admitted(refuses), admitted(fails), turnsAway,
		fetchesInstead, r.serves, r.reports, r.skips, r.takesZero, r.sways, expects)
	if r.isUnlikely() || r.isFarFetched() || r.IsGauge() || r.hasFallback(q, end) || r.IsAcross() && r.IsRefreshed() && !end.Crashes ||
		(q.turn.occasion == request || !end.Reports) && q.ownsUp() {
		return end.AtMost(Heals)
	}
	return end
}

// isUnlikely reports whether the bad order takes another failure, a start that is slower than a timer, a server of which
// there is no sign, or callers that are out of sight and stop at once what they have started.
func (r race) isUnlikely() bool {
	if r.IsAcross() {
		return r.WriterLaunch() == nil && r.Trusts == nil || r.IsReaderLeftOver() ||
			r.IsOnTheWayDown() && r.Write.Scope.Func.Receiver != ""
	}
	return r.ReadSteps().Any(handlesFailure) || r.IsDelayed() && r.Sleep() == nil || r.AwaitsWork() || r.IsScrapedUnseen()
}

// The calls from the place where the goroutines part down to the first write, within a package and across packages. In a
// longer story the analysis has usually missed an order, or mixed up two objects.
const (
	maxWriteDistance       = 4
	maxRemoteWriteDistance = 2
)

func (r race) isFarFetched() bool {
	steps := r.WriteSteps()
	if r.ReadBranch.Func().Package != r.Graph.Package.Path && !r.IsOwn() {
		return true // the dependency by itself does not show it
	}
	if steps.Any(func(s *world.Step) bool { return s.Func().Package != r.Write.Step.Func().Package }) {
		return steps.Distance() > maxRemoteWriteDistance
	}
	return steps.Distance() > maxWriteDistance
}

// hasFallback reports whether the reader tests a time or a number for zero and goes on without a complaint, and so has
// thought of the case.
func (r race) hasFallback(q *inquiry, end Harm) bool {
	if r.IsFlag() || r.Class != ir.Time && r.Class != ir.Number || end.Crashes {
		return false
	}
	complains := slices.ContainsFunc(q.trace.Returns, flow.Return.Fails) || slices.ContainsFunc(q.trace.Changes(), flow.Change.Complains)
	return !complains && q.asksIfUnset()
}

// ownsUp reports whether the function that reads the value returns an error for want of it, and that error does not
// end the process.
func (q *inquiry) ownsUp() bool {
	if _, isVerdict := denies(q); isVerdict || q.effects.has(func(e effect) bool { return e.act == panics || e.act == exits }) {
		return false
	}
	returns := q.trace.Returns
	return len(returns) > 0 && returns[0].Step.Frame == q.read.Step.Frame && returns[0].Fails() && !q.read.Step.LooksUp()
}

func none(why string, q *inquiry) (Harm, bool) {
	return Harm{Level: None, Does: why, At: q.read.Step}, true
}

func (r race) crashes(q *inquiry) (Harm, bool) {
	crash, ok := crashes(q)
	switch {
	case !ok, r.First != ir.IsZero, !crash.Crashes && !r.Claims():
		return Harm{}, false
	case r.Read.Step.LooksUp() && !r.Claims():
		return Harm{}, false
	case r.IsAssignedLater() && r.IsDelayed() && !r.IsWriterSlow():
		return none("the launcher's next lines win against the reader's timer", q)
	}
	crash.Crashes = true
	return crash, true
}

func (r race) hangs(q *inquiry) (Harm, bool) {
	end, ok := hangs(q)
	return end, ok && !r.IsStopRemembered()
}

const isTrue = "the first value is true at that time"

func (r race) isTrue(q *inquiry) (Harm, bool) {
	if r.Claims() {
		return Harm{}, false
	}
	return none(isTrue, q)
}

func expects(q *inquiry) (Harm, bool) { return none("nothing lasting is done with the first value", q) }

// fetchesInstead finds a lookup whose function answers a miss from the source, as a read-through cache does.
func fetchesInstead(q *inquiry) (Harm, bool) {
	if !q.read.Step.LooksUp() {
		return Harm{}, false
	}
	fn := q.read.Step.Func()
	for _, change := range q.trace.Changes() {
		op := change.Step.Op()
		if change.How != flow.Provoked || change.Step.Frame != q.read.Step.Frame || !op.Has(ir.Fallible) || op.Number < 2 {
			continue
		}
		returnsIt := func(ret ir.Ref) bool {
			return len(fn.Results) > 0 && flow.Derives(fn, fn.Ops[ret].Args[0], func(source *ir.Op) bool { return source == op })
		}
		if slices.ContainsFunc(fn.Returns(), returnsIt) {
			return none("a miss is fetched from the source", q)
		}
	}
	return Harm{}, false
}

// sways finds a setting that is loaded once, and whose zero has a say in what is deleted.
func (r race) sways(q *inquiry) (Harm, bool) {
	deletion, ok := q.effects.find(func(e effect) bool { return e.impact == known.Deletes && e.How == flow.Swayed && e.isDirect() })
	if !ok || !r.IsSetOnce() || r.IsNillable() || r.IsOnTheWayDown() {
		return Harm{}, false
	}
	return Harm{Level: Heals, Does: deletion.phrase(), At: deletion.step()}, true
}

// skips finds a test for nil that leaves out work which nothing asks for again.
func (r race) skips(q *inquiry) (Harm, bool) {
	if !r.IsNillable() || !r.IsSetOnce() || r.Read.Step.LooksUp() || r.Empty || r.IsOnTheWayDown() {
		return Harm{}, false
	}
	end, ok := skipsOnce(q)
	if !ok || r.IsAcross() || r.IsDelayed() && !r.IsWriterSlow() {
		return Harm{}, false
	}
	if q.turn.occasion == event && q.turn.changed {
		end.Does, end.Level = "drop an event", Heals // the first list brings no such event
	} else if q.turn.occasion == event {
		end.Does = "drop an event for good"
	} else if !r.IsAssignedLater() {
		end.Level = Heals
	}
	return end, true
}

// leavesRunning finds that a Stop skips what its goroutine has yet to assign, which then runs on.
func (r race) leavesRunning(q *inquiry) (Harm, bool) {
	if !r.IsOnTheWayDown() || !r.IsSetOnce() || r.IsAssignedLater() || r.IsCollection() || r.First != ir.IsZero || r.IsStopRemembered() {
		return Harm{}, false
	}
	for _, change := range q.trace.Changes() {
		if change.How == flow.Skipped && stopsSomething(change.Step.Op()) {
			return Harm{Level: Heals, Does: "stop nothing", At: change.Step}, true
		}
	}
	return Harm{}, false
}

// takesZero finds a value that is set once, and that the reader takes for good without a test.
func (r race) takesZero(q *inquiry) (Harm, bool) {
	// A reader that sleeps, or waits for an announcement, has said that it needs the value.
	needs := r.Trusts != nil || r.Sleep() != nil
	if !needs && (!r.IsSetOnce() || r.IsFlag() || r.Read.Step.LooksUp() || q.turn.repeats() || r.Read.Has((*world.Step).IsOnDemand)) {
		return Harm{}, false
	}
	at, used := q.takes(needs || !r.IsNillable())
	if !used || r.First != ir.IsZero || !r.IsCollection() && q.tests() || r.isOptional(q) {
		return Harm{}, false
	}
	isSure := needs || r.IsAssignedLater() || !r.IsAcross() && !r.IsReaderSlow()
	end := Harm{Level: Lasts, Does: "work with a zero value", At: at}
	if !isSure || at.Op().Kind == ir.Print && !needs {
		end.Level = Heals
	}
	return end, true
}

// takes returns where the value is handed to a call or a channel, or returned to unseen code. Printing may count too.
func (q *inquiry) takes(printing bool) (*world.Step, bool) {
	for _, change := range q.trace.Changes() {
		kind := change.Step.Op().Kind
		if kind == ir.Print && !printing {
			continue
		}
		if change.How == flow.Fed && !change.Followed && slices.ContainsFunc(payload(change), flow.Value.Misleads) && (kind == ir.Call || kind == ir.Send || kind == ir.Print) {
			return change.Step, true
		}
	}
	if ret, ok := q.outcome(); ok && ret.Launch == nil && slices.ContainsFunc(ret.Results, flow.Value.Misleads) {
		return ret.Step, true
	}
	return nil, false
}

// isOptional reports whether the variable is a pointer or the like that is tested for nil, where it is read or where it
// is taken to.
func (r race) isOptional(q *inquiry) bool {
	branches := func(c flow.Change) bool { return c.How != flow.Fed && c.How != flow.Panics }
	return r.IsNillable() && !r.IsCollection() && (q.tests() || slices.ContainsFunc(q.trace.Changes(), branches))
}

// asksIfUnset reports whether the value is compared with zero, where it is read or where it is returned to.
func (q *inquiry) asksIfUnset() (asks bool) {
	flow.Follow(q.read.Step, flow.Answer{Truth: ir.IsZero}, func(c *flow.Consequence) bool {
		if c.Outcome == nil || !q.read.Has(func(s *world.Step) bool { return s == c.Step }) {
			return false
		}
		asks = asks || slices.ContainsFunc(c.Step.Func().Ops, func(op ir.Op) bool {
			return op.Kind == ir.Compute && op.Class == ir.Bool && len(op.Args) == 1 && op.Args[0] == c.Outcome.Source() &&
				(op.Formula == known.Not || op.Formula == known.Same)
		})
		return !asks && c.Outcome.OnlyReturned()
	})
	return asks
}

// tests reports whether the reader branches on the unset value, and so expects it.
func (q *inquiry) tests() bool {
	c := flow.ConsequenceOf(q.read.Step, flow.Answer{Truth: ir.IsZero})
	return c.Outcome != nil && c.Outcome.SkipsAny()
}
