package goroutineorder

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/replay"
)

// earlyReady reports readiness that is announced before the work that it stands for. It also returns the states that
// its findings explain.
func earlyReady(w *replay.World, states []*state) ([]replay.Finding, map[*state]bool) {
	var findings []replay.Finding
	explained := map[*state]bool{}
	byWrite := map[*replay.Step]*state{}
	for _, s := range states {
		for _, write := range s.Steps.Of(replay.Write) {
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
func (a *announcement) readBehind(work *replay.Step, byWrite map[*replay.Step]*state) (*replay.Finding, *state) {
	asked := map[*state]bool{}
	for _, write := range firstSteps(work).Of(replay.Write) {
		s := byWrite[write]
		if s == nil || s.Object == a.signal.Object || s.first != ir.IsZero || write.Stored() == ir.IsZero ||
			s.Class == ir.Bool || s.Class == ir.Error || s.Class != ir.Map && s.Class != ir.Slice && s.isCounter() {
			continue
		}
		if asked[s] || !a.named && !s.isNillable() && !s.isAtomic() && !a.standsFor(s) || a.world.Spent(write) {
			continue
		}
		asked[s] = true
		read := a.reader(s, work)
		if read == nil {
			continue
		}
		finding := a.finding(fmt.Sprintf("%s first sets %s, which %s reads behind it", replay.ShortName(write.Func()), s.Object,
			replay.ShortName(read.Step.Func())), work, write.Note("first sets %s", s.String()), read.Step.Note("trusts the announcement and reads it"))
		return finding, s
	}
	return nil, nil
}

// reader returns a read that trusts the announcement and can come before the first write.
func (a *announcement) reader(s *state, work *replay.Step) *replay.Path {
	behind := a.behind()
	candidates := s.reads.Where(func(read *replay.Step) bool { return a.external || behind.MayCover(read) })
	reads := slices.DeleteFunc(behind.Paths(candidates), func(read *replay.Path) bool {
		return !read.Covered && (!a.external || !read.Has(func(s *replay.Step) bool { return s.Via == replay.Request })) ||
			read.Has(func(s *replay.Step) bool { return s.Op() == work.Op() || s == a.at })
	})
	if len(reads) == 0 {
		return nil
	}
	early := replay.Uncovered(s.written().Paths(replay.Steps{a.signal}))
	if i := slices.IndexFunc(early, func(p *replay.Path) bool { return p.Has(func(s *replay.Step) bool { return s == a.at }) }); i < 0 ||
		early[i].Scope.Constructor != nil && s.written().Passes(early[i].Scope.Constructor) {
		return nil
	}
	for _, read := range reads {
		r := &race{state: s, read: read}
		if !read.Has(s.written().Covers) && !read.Step.Frame.Steps.Any(func(w *replay.Step) bool { return slices.Contains(s.writes, w) }) &&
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
		s.reads.Any(func(read *replay.Step) bool {
			waits := read.Frame.Of(replay.Await).Where(func(wait *replay.Step) bool { return wait.Precedes(read) })
			return len(waits) == 1 && waits[0].Object == a.signal.Object
		})
}

// startupStep reports unfinished work that is plainly part of start-up, whoever reads its results.
func (a *announcement) startupStep(work *replay.Step) *replay.Finding {
	if !a.named || work.Callee == nil && work.Kind != replay.WaitSync {
		return nil
	}
	steps := firstSteps(work)
	if wait := steps.Of(replay.WaitSync).First(); wait != nil && (work.Kind != replay.Launch || ends(work.Callee)) {
		return a.finding("the caches have synced", work, wait.Note("waits for the caches only now"))
	}
	if work.Callee == nil || !known.SaysStartup(work.Callee.Title()) || !ends(work.Callee) || work.SharesLoop(replay.Sleep, replay.Await) ||
		!steps.Any(replay.Is(replay.Write, replay.Publish, replay.Unseen)) {
		return nil
	}
	return a.finding(work.Callee.Title()+" has finished", work)
}

func (a *announcement) finding(what string, work *replay.Step, notes ...replay.Note) *replay.Finding {
	remedy := "announce it afterwards"
	if work.Kind == replay.Launch {
		remedy = "wait for that goroutine first, or let it announce"
	}
	return &replay.Finding{
		Check: check.EarlyReady, At: replay.Steps{a.at, a.signal}, Cause: a.at, Subject: a.name,
		Message: fmt.Sprintf("%s announces readiness through %s before %s; %s", replay.ShortName(a.at.Func()), a.name, what, remedy),
		Trace:   slices.Concat([]replay.Note{a.at.Note("announces readiness")}, replay.Route(replay.Steps{work}), notes),
	}
}

// maxStepDepth bounds the calls between a start-up step and what it is taken to stand for.
const maxStepDepth = 4

// firstSteps lists what a piece of work does without waiting to be asked.
func firstSteps(work *replay.Step) replay.Steps {
	steps, seen := replay.Steps{work}, map[*replay.Frame]bool{}
	for depth, calls := 0, steps; depth < maxStepDepth; depth++ {
		done := len(steps)
		for _, call := range calls {
			if call.Callee != nil && !seen[call.Callee] {
				seen[call.Callee] = true
				steps = append(steps, call.Callee.Steps.Where(func(s *replay.Step) bool { return !s.IsBlocked() && !s.Op().Has(ir.Deferred) })...)
			}
		}
		calls = steps[done:].Of(replay.Call)
	}
	return steps
}

// ends reports whether a function is a step that finishes, not a loop or a server that is the program's real work.
func ends(frame *replay.Frame) bool {
	return !frame.Func.Is(ir.NeverReturns) && !frame.Reaches(func(s *replay.Step) bool {
		return s.Kind == replay.Serve || s.Kind == replay.Dequeue || s.Via == replay.Repeated ||
			(s.Kind == replay.Await || s.Kind == replay.Sleep) && (s.InLoop() || s.Object == nil)
	})
}
