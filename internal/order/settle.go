package order

import (
	"maps"

	"github.com/startuplint/startuplint/internal/world"
)

// A basis is the set of relays on which a conclusion rests, and that may yet prove to hold back less than is supposed.
// It is one object, or the union of two sets. A conclusion with a nil basis is final.
type basis struct {
	object      *world.Object
	left, right *basis
}

// collect appends the objects that have not been seen.
func (b *basis) collect(objects []*world.Object, seen map[*basis]bool) []*world.Object {
	for ; b != nil && !seen[b]; b = b.left {
		if seen[b] = true; b.object != nil {
			objects = append(objects, b.object)
		}
		objects = b.right.collect(objects, seen)
	}
	return objects
}

// restOn adds to the basis of the conclusion in hand.
func (r *Readiness) restOn(b *basis) {
	switch {
	case r.basis == nil:
		r.basis = b
	case b != nil && b != r.basis && b != r.basis.right:
		r.basis = &basis{left: r.basis, right: b}
	}
}

// basisOf draws a conclusion, and returns what it rests on. One that says "early" is final: less to hold the use back
// will not change it.
func (r *Readiness) basisOf(conclude func() (early bool)) *basis {
	outer := r.basis
	r.basis = nil
	early := conclude()
	inner := r.basis
	if r.basis = outer; early {
		return nil
	}
	return inner
}

// relay returns what an object is taken to do. A signal that only its own waiters can give never comes, so a new object
// is supposed to stay silent until settle has judged its signals.
func (r *Readiness) relay(object *world.Object) *relayed {
	switch {
	case r.relays[object] != nil:
	case holdsData(object):
		// Such variables are many, and guard one another in long chains, so only a direct wait counts for them.
		r.relays[object] = r.direct.judgeVariable(object)
	default:
		first, _ := firstValue(object)
		r.relays[object] = &relayed{why: Judgement{Verdict: Ordered}, truth: first, supposed: true, basis: &basis{object: object}}
	}
	r.restOn(r.relays[object].basis)
	return r.relays[object]
}

// settle asks a question until all that the answer rests on has been borne out.
func settle[T Judgement | []Use](r *Readiness, ask func() T) (answer T) {
	for r.revise(r.basisOf(func() bool { answer = ask(); return false })) {
		maps.DeleteFunc(r.runs, func(_ runKey, u *run) bool { return u.basis != nil })
		maps.DeleteFunc(r.entered, func(_ *world.Frame, e entrance) bool { return e.basis != nil })
	}
	return answer
}

// maxRevision bounds the work on the relays of one promise, so that one tangle leaves work for other things.
const maxRevision = maxWork / 16

// revise judges the signals of the relays in a basis, then those that these rest on, and so on. It stops at the first
// level on which one has changed, and reports that. A relay only ever holds back less than before, so changes end.
func (r *Readiness) revise(first *basis) (changed bool) {
	seen := map[*basis]bool{}
	var borneOut []*relayed
	for level := first.collect(nil, seen); len(level) > 0 && !changed; {
		var next []*world.Object
		for _, object := range level {
			before, now := r.relays[object], (*relayed)(nil)
			if before.basis == nil {
				continue
			}
			work := r.graph.work
			rests := r.basisOf(func() bool { now = r.judgeSignals(object); return now.why.Verdict == Early })
			r.revised += r.graph.work - work
			if before.supposed || now.slack() > before.slack() {
				now.basis, r.relays[object], changed = before.basis, now, true
			}
			if rests == nil {
				r.relays[object].basis = nil
			}
			next, borneOut = rests.collect(next, seen), append(borneOut, r.relays[object])
		}
		level = next
	}
	if !changed {
		for _, state := range borneOut {
			state.basis = nil
		}
	}
	return changed
}

// slack ranks relays by how much they let through.
func (s *relayed) slack() int {
	if s.answers {
		return 2*int(s.why.Verdict) + 1
	}
	return 2 * int(s.why.Verdict)
}
