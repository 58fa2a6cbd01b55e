package order

import (
	"github.com/startuplint/startuplint/internal/world"
)

// relay returns what an object is taken to do. A signal that only its own waiters can give never comes, so a new object
// is supposed to stay silent until settle has judged its signals.
func (r *Readiness) relay(object *world.Object) *relayed {
	if r.relays[object] == nil {
		first, _ := firstValue(object)
		r.relays[object] = &relayed{why: Judgement{Verdict: Ordered}, truth: first, supposed: true}
		r.learned = append(r.learned, object)
	}
	return r.relays[object]
}

// settle asks a question until its answer rests on no supposition.
func settle[T Judgement | []Use](r *Readiness, ask func() T) T {
	for {
		answer := ask()
		if r.checked == len(r.learned) {
			return answer
		}
		for r.revise() {
			clear(r.runs)
			clear(r.entered)
		}
	}
}

// revise judges the signals of each relay by what the others are taken to do, and reports whether any has changed.
// A relay only ever holds back less than before, so this ends.
func (r *Readiness) revise() (changed bool) {
	for r.checked = 0; r.checked < len(r.learned); r.checked++ {
		object := r.learned[r.checked]
		before := r.relays[object]
		if before.why.Verdict == Early {
			continue
		}
		if now := r.judgeSignals(object); before.supposed || now.slack() > before.slack() {
			r.relays[object], changed = now, true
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
