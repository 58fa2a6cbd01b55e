package harm

import (
	"time"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/polls"
	"github.com/startuplint/startuplint/internal/world"
)

// An occasion is why code runs, which decides whether it runs again.
type occasion uint8

// The occasions.
const (
	// once is start-up code, or the top of a goroutine.
	once occasion = iota
	// unknown is a call by code that cannot be seen.
	unknown
	// tick is one turn of a periodic loop or of a poll.
	tick
	// item is the work on one item from a queue or a channel.
	item
	// event is an informer's call of a handler.
	event
	request
	scrape
)

// A turn is the piece of work that a read is part of.
type turn struct {
	occasion occasion
	// frame does the work, or loops over it.
	frame *world.Frame
	// queue is where an item comes from, if known.
	queue *world.Object
	// handler is what an event is given to, if known.
	handler *world.Handler
	// changed marks the event of an update or a deletion, which the first list does not bring.
	changed bool
}

// turnOf finds the innermost loop or callback above a read. A goroutine that a turn launches is part of that turn.
func turnOf(read *world.Path) turn {
	for at := read; at != nil; at = at.Up {
		if t, ok := calledBack(at.Step); ok {
			return t
		}
		if t, ok := looped(at.Step); ok {
			return t
		}
	}
	for _, caller := range read.Scope.Callers {
		if t, ok := calledBack(caller); ok {
			return t
		}
	}
	if launch := read.Goroutine(); launch != nil {
		return turn{occasion: once, frame: launch.Callee}
	}
	if read.Scope.Func.ShortName() == "main" {
		return turn{occasion: once, frame: read.Scope}
	}
	return turn{occasion: unknown, frame: read.Scope}
}

// calledBack returns the turn that a step begins, if a library calls its callee again and again.
func calledBack(step *world.Step) (turn, bool) {
	if step.Callee == nil {
		return turn{}, false
	}
	t := turn{frame: step.Callee, handler: step.Handler, changed: step.Later}
	switch duty := step.Callee.Func.Duty; {
	case step.Via == world.Request, duty == known.ServesRequests && !isCalledInProcess(step):
		t.occasion = request
	case step.Via == world.Event, step.Via == world.Notice:
		t.occasion = event
	case step.Via == world.Reconcile, duty == known.Reconciles:
		t.occasion = item
	case step.Via == world.Scrape:
		t.occasion = scrape
	case step.Via == world.Repeated, step.Via == world.Condition && step.Op().Role != known.Retry:
		t.occasion = tick
	default:
		return turn{}, false
	}
	return t, true
}

// isCalledInProcess reports whether a periodic loop of the program calls a service's method directly, as it would a plugin's.
func isCalledInProcess(step *world.Step) bool {
	if step.Kind != world.Call || step.Via != world.Direct || step.Outside() {
		return false
	}
	for frame := range world.Above(world.Steps{step}, world.IsCall) {
		if frame.Callers.Any(func(s *world.Step) bool { return s.Via == world.Repeated }) {
			return true
		}
	}
	return false
}

// slowList is how long a first list can well take.
const slowList = 5 * time.Second

// outlasting returns the turn of a read, or the one around it if that is a try of a loop which a slow list outlasts.
func outlasting(read *world.Path) turn {
	t := turnOf(read)
	if t.occasion != tick || !t.frame.Steps.Any(func(s *world.Step) bool { return polls.GivesUpWithin(s, slowList) }) {
		return t
	}
	for at := read; at.Up != nil; at = at.Up {
		if at.Step.Frame == t.frame {
			return turnOf(at.Up)
		}
	}
	return t
}

// looped returns the turn that a step is part of, if its own frame takes items or pauses between turns.
func looped(step *world.Step) (turn, bool) {
	if step.Outside() {
		return turn{}, false
	}
	if step.FollowsPeer() {
		return turn{occasion: request, frame: step.Frame}, true
	}
	fn := step.Func()
	for _, take := range step.Frame.Steps {
		if isTake(take) && !take.Outside() && take.Precedes(step) && (take.Kind == world.Dequeue || fn.Dominates(take.Ref, step.Ref)) {
			return turn{occasion: item, frame: step.Frame, queue: take.Object}, true
		}
	}
	if !step.InLoop() {
		return turn{}, false
	}
	pauses := step.Frame.Steps.Of(world.Sleep, world.Await).Any((*world.Step).InLoop)
	return turn{occasion: tick, frame: step.Frame}, pauses
}

// isTake reports whether a step takes the next piece of work from a queue, or from a channel in a loop.
func isTake(step *world.Step) bool {
	if step.Kind == world.Dequeue {
		return true
	}
	return step.Kind == world.Await && step.InLoop() && step.Op().Kind == ir.Receive && step.Op().Class != ir.Time
}

// repeats reports whether the same work is asked for again, whatever becomes of this turn.
func (t turn) repeats() bool {
	return t.occasion == tick || t.occasion == request || t.occasion == scrape
}

// frames returns the frames that a turn runs on its own goroutine, less the turns of the loops that it starts.
func (t turn) frames() map[*world.Frame]bool {
	frames := map[*world.Frame]bool{t.frame: true}
	world.Below(func(s *world.Step) bool {
		frames[s.Frame] = true
		_, begins := calledBack(s)
		if !begins && t.occasion == once {
			_, begins = looped(s)
		}
		return s.Kind == world.Call && !begins
	}, t.frame)
	return frames
}
