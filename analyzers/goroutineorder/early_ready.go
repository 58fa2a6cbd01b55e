package goroutineorder

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// earlyReady reports readiness that is announced before the work that it stands for. It also returns the states that
// its findings explain.
func earlyReady(w *order.Graph, states []*state) ([]report.Finding, map[*state]bool) {
	var findings []report.Finding
	explained := map[*state]bool{}
	byWrite := map[*world.Step]*state{}
	for _, s := range states {
		for _, write := range s.Steps.Of(world.Write) {
			byWrite[write] = s
		}
	}
	for _, a := range announcements(w) {
		if w.Spent(a.at) {
			break
		}
		for _, work := range a.unfinished() {
			finding, s := a.readBehind(work, byWrite)
			if s != nil {
				explained[s] = true
			} else if finding = a.startupStep(work); finding == nil {
				continue
			}
			findings = append(findings, *finding)
			break
		}
	}
	return findings, explained
}

// readBehind looks in unfinished work for the first write of state that is read behind the announcement.
func (a *announcement) readBehind(work *world.Step, byWrite map[*world.Step]*state) (*report.Finding, *state) {
	asked := map[*state]bool{}
	for _, write := range firstSteps(work).Of(world.Write) {
		s := byWrite[write]
		if s == nil || s.Object == a.signal.Object || s.first != ir.IsZero || write.Stored() == ir.IsZero ||
			s.Class == ir.Bool || s.Class == ir.Error || s.Class != ir.Map && s.Class != ir.Slice && s.isCounter() {
			continue
		}
		if asked[s] || !a.named && !s.isNillable() && !s.isAtomic() && !a.standsFor(s) || a.graph.Spent(write) {
			continue
		}
		asked[s] = true
		read := a.reader(s, work)
		if read == nil {
			continue
		}
		finding := a.finding(fmt.Sprintf("%s first sets %s, which %s reads behind it", write.Func().ShortName(), s.Object,
			read.Step.Func().ShortName()), work, report.At(write, "first sets %s", s.String()), report.At(read.Step, "trusts the announcement and reads it"))
		return finding, s
	}
	return nil, nil
}

// reader returns a read that trusts the announcement and can come before the first write.
func (a *announcement) reader(s *state, work *world.Step) *world.Path {
	behind := a.behind()
	candidates := s.reads.Where(func(read *world.Step) bool { return a.external || behind.MayCover(read) })
	reads := slices.DeleteFunc(behind.Paths(candidates), func(read *world.Path) bool {
		return !read.Covered && (!a.external || !read.Has(func(s *world.Step) bool { return s.Via == world.Request })) ||
			read.Has(func(s *world.Step) bool { return s.Op() == work.Op() || s == a.at })
	})
	if len(reads) == 0 {
		return nil
	}
	early := order.Uncovered(s.written().Paths(world.Steps{a.signal}))
	if i := slices.IndexFunc(early, func(p *world.Path) bool { return p.Has(func(s *world.Step) bool { return s == a.at }) }); i < 0 ||
		early[i].Scope.Constructor != nil && s.written().Passes(early[i].Scope.Constructor) {
		return nil
	}
	for _, read := range reads {
		r := &race{state: s, read: read}
		if !read.Has(s.written().Covers) && !read.Step.Frame.Steps.Any(func(w *world.Step) bool { return slices.Contains(s.writes, w) }) &&
			(s.crash(read) != nil || (a.named || a.standsFor(s)) && !r.isGuard()) {
			return read
		}
	}
	return nil
}

// standsFor reports whether a channel is plainly the signal for a variable, whatever its name: the announcer sets the
// variable once, and a reader waits for that channel alone and then takes it.
func (a *announcement) standsFor(s *state) bool {
	setters := s.setters()
	return len(setters) == 1 && setters[0].Frame == a.at.Frame && !setters[0].InLoop() && !setters[0].Accumulates() &&
		s.reads.Any(func(read *world.Step) bool {
			waits := read.Frame.Of(world.Await).Where(func(wait *world.Step) bool { return wait.Precedes(read) })
			return len(waits) == 1 && waits[0].Object == a.signal.Object
		})
}

// startupStep reports unfinished work that is plainly part of start-up, whoever reads its results.
func (a *announcement) startupStep(work *world.Step) *report.Finding {
	if !a.named || work.Callee == nil && work.Kind != world.WaitSync {
		return nil
	}
	steps := firstSteps(work)
	if wait := steps.Of(world.WaitSync).First(); wait != nil && (work.Kind != world.Launch || ends(work.Callee)) {
		return a.finding("the caches have synced", work, report.At(wait, "waits for the caches only now"))
	}
	if work.Callee == nil || !known.SaysStartup(work.Callee.Title()) || !ends(work.Callee) || work.SharesLoop(world.Sleep, world.Await) ||
		!steps.Any(world.Is(world.Write, world.Publish, world.Unseen)) {
		return nil
	}
	return a.finding(work.Callee.Title()+" has finished", work)
}

func (a *announcement) finding(what string, work *world.Step, notes ...report.Note) *report.Finding {
	remedy := "announce it afterwards"
	if work.Kind == world.Launch {
		remedy = "wait for that goroutine first, or let it announce"
	}
	return &report.Finding{
		Check: check.EarlyReady, At: world.Steps{a.at, a.signal}, Cause: a.at, Subject: a.name,
		Message: fmt.Sprintf("%s announces readiness through %s before %s; %s", a.at.Func().ShortName(), a.name, what, remedy),
		Trace:   slices.Concat([]report.Note{report.At(a.at, "announces readiness")}, report.Route(world.Steps{work}), notes),
	}
}

// maxStepDepth bounds the calls between a start-up step and what it is taken to stand for.
const maxStepDepth = 4

// firstSteps lists what a piece of work does without waiting to be asked.
func firstSteps(work *world.Step) world.Steps {
	steps, seen := world.Steps{work}, map[*world.Frame]bool{}
	for depth, calls := 0, steps; depth < maxStepDepth; depth++ {
		done := len(steps)
		for _, call := range calls {
			if call.Callee != nil && !seen[call.Callee] {
				seen[call.Callee] = true
				steps = append(steps, call.Callee.Steps.Where(func(s *world.Step) bool { return !s.IsBlocked() && !s.Op().Has(ir.Deferred) })...)
			}
		}
		calls = steps[done:].Of(world.Call)
	}
	return steps
}

// ends reports whether a function is a step that finishes, not a loop or a server that is the program's real work.
func ends(frame *world.Frame) bool {
	return !frame.Func.Is(ir.NeverReturns) && !frame.Reaches(func(s *world.Step) bool {
		return s.Kind == world.Serve || s.Kind == world.Dequeue || s.Via == world.Repeated ||
			(s.Kind == world.Await || s.Kind == world.Sleep) && (s.InLoop() || s.Object == nil)
	})
}
