package harm

import (
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/world"
)

// OfFailure returns the harm of a read that gives an error because it comes too soon, where a later one would succeed.
func OfFailure(read *world.Path) Harm {
	results := append(make([]flow.Value, max(0, read.Step.Op().Number-1)), flow.Failing)
	return inquire(new(flow.Archive).Tracer(), read, results).judge(crashes, asksServer, destroys, retries, refuses, fails, writes, answers, drops, keeps,
		givesUp)
}

// givesUp finds that the error ends work which is not tried again.
func givesUp(q *inquiry) (Harm, bool) {
	if ret, ok := q.outcome(); ok && ret.Fails() && q.turn.occasion == once {
		return Harm{Level: Lasts, Does: "fail to start", At: ret.Step}, true
	}
	return Harm{}, false
}

// stopsGroup finds a task of a group or a manager that returns the error, which stops all the others.
func stopsGroup(q *inquiry) (Harm, bool) {
	launch := q.read.Goroutine()
	if launch == nil || launch.Via != world.Callback || launch.Callee != q.turn.frame {
		return Harm{}, false
	}
	return givesUp(q)
}

// AtMost returns the harm, made no worse than a level.
func (h Harm) AtMost(level Level) Harm {
	h.Level = min(h.Level, level)
	return h
}
