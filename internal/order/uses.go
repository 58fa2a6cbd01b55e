package order

import (
	"slices"

	"github.com/startuplint/startuplint/internal/world"
)

func (r *Readiness) uses(steps world.Steps) (uses []Use) {
	search := useSearch{Readiness: r, route: r.graph.routeTo(steps), starting: world.Above(r.Starts, world.Anywhere)}
	for _, scope := range search.scopes {
		uses = append(uses, search.from(scope)...)
	}
	return uses
}

type useSearch struct {
	*Readiness
	*route
	starting map[*world.Frame]bool
	work     []progress
}

// A visit is a frame with all about the way to it that can change a verdict below.
type visit struct {
	node         int32
	launch, fork *world.Step
	args         arguments
	verdict      Verdict
	bypassing    bool
}

type progress struct {
	visit
	standing
	up, launchPath *world.Path
}

func (s *useSearch) from(top int32) (uses []Use) {
	seen, scope := map[visit]bool{}, s.nodes[top].frame
	s.work = append(s.work[:0], progress{visit: visit{node: top}, standing: standing{Judgement: s.opening(scope)}})
	for i := 0; i < len(s.work); i++ {
		at := s.work[i]
		for e := s.nodes[at.node].first; e != none; e = s.edges[e].next {
			s.graph.work++
			edge := &s.edges[e]
			next := s.take(at, edge)
			goesOn := edge.callee != none && !seen[next.visit]
			if !goesOn && !edge.isTarget {
				continue
			}
			next.up = &world.Path{Step: edge.Step, Up: at.up, Scope: scope, Launch: at.launchPath, Covered: next.Verdict == Ordered}
			if edge.Kind == world.Launch {
				next.launchPath = next.up
			}
			if edge.isTarget {
				uses = append(uses, Use{next.up, s.conclude(next), next.fork})
			}
			if goesOn {
				seen[next.visit], s.work = true, append(s.work, next)
			}
		}
	}
	return uses
}

func (s *useSearch) take(at progress, e *edge) progress {
	next, step := at, e.Step
	if at.Verdict != Ordered {
		here := s.passing(step, at.args)
		if next.bypasses = append(slices.Clip(at.bypasses), here.bypasses...); here.Verdict < at.Verdict {
			next.Judgement = here.Judgement
		}
	}
	if s.starting[step.Frame] && !step.Outside() {
		next.fork = step
	}
	if step.Kind == world.Launch {
		next.launch = step
	}
	next.node, next.args, next.verdict, next.bypassing = e.callee, 0, next.Verdict, len(next.bypasses) > 0
	if next.Verdict == Ordered {
		// One ordered path tells as much as many.
		next.fork, next.bypassing = nil, false
	} else if step.Callee != nil {
		next.args = s.argumentsOf(step, at.args)
	}
	return next
}

func (s *useSearch) conclude(end progress) Judgement {
	if end.Verdict != Early || len(end.bypasses) == 0 {
		return end.Judgement
	}
	for _, b := range end.bypasses {
		if s.Begun == nil && !b.isTimeout() || !b.isPossible(end.up) {
			return b.doubt()
		}
	}
	if s.Begun != nil && !s.Begun(end.up) {
		return end.settled()
	}
	skipped := end.bypasses[0].skipped
	return Because(Early, skipped.Func().ShortName()+" can skip its wait", skipped)
}
