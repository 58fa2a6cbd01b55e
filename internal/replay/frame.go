package replay

import (
	"encoding/binary"
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// Past these limits calls share frames, at the cost of the plain objects in which they differ.
const (
	// maxPlainContexts bounds the exact frames of another package's function, and maxExactContexts those of any.
	maxPlainContexts = 16
	maxExactContexts = 100
	// maxCopies bounds the frames of a constructor that is called again with the same arguments.
	// maxHolderCopies takes its place if what the constructor makes has come to hold an informer.
	maxCopies       = 8
	maxHolderCopies = 150
	// maxRecursion bounds the frames of one function on the stack that have the same informers and functions.
	maxRecursion = 3
)

// Past these limits a call is not followed, and leaves a gap.
const (
	// maxContexts bounds the frames of one function, but for those that are given a new sort of function or a view.
	maxContexts = 200
	// maxNestedFrames bounds the frames of one function on the stack. Helpers that take functions nest without recursing.
	maxNestedFrames = 16
	maxDepth        = 5000
	// maxPackages bounds the packages on the stack, and maxIdlePackages those for a call that is given and returns
	// nothing of interest. Each package is checked in its turn, so without these a long chain costs its length squared.
	maxPackages     = 24
	maxIdlePackages = 8
	// baseBudget and budgetPerOp bound the operations, objects and steps of a package's replay, by its own size.
	baseBudget  = 3_000_000
	budgetPerOp = 20
)

// playing is what the player knows of a frame.
type playing struct {
	args, results []objectSet
	running       bool
	missed        staleness
	// fresh marks a frame that returns something that it made, so two calls must not share it.
	fresh bool
	// blurred marks a frame that lacks some of its plain arguments.
	blurred bool
}

type frameKey struct {
	fn   *ir.Func
	args string
}

// usage is what the player knows of a function.
type usage struct {
	contexts int
	// running holds its frames on the stack, outermost first.
	running []*world.Frame
	copies  map[string]int
	// latest holds its last frame for each list of sorts of argument, once calls have begun to share frames.
	latest map[string]*world.Frame
	// isLarge tells that one of its frames is among the player's largeFrames.
	isLarge bool
	// first holds the arguments of the first call.
	first []objectSet
	// samples holds the first object of each sort that it has been given since calls began to share frames.
	samples map[sort]*object
}

func keyOf(fn *ir.Func, args []objectSet) frameKey {
	key := make([]byte, 0, 64)
	for _, arg := range args {
		for _, o := range arg {
			key = binary.AppendUvarint(key, uint64(o.id))
		}
		key = append(key, 0)
	}
	return frameKey{fn, string(key)}
}

// usedArguments drops the arguments that cannot matter to a function, so that more calls share a frame.
func usedArguments(fn *ir.Func, args []objectSet) []objectSet {
	used := make([]objectSet, len(args))
	for i := 0; i < len(fn.Ops) && fn.Ops[i].Kind == ir.Param; i++ {
		if param := &fn.Ops[i]; param.Has(ir.Tracked|ir.Keyed) && int(param.Number) < len(args) {
			used[param.Number] = args[param.Number]
		}
	}
	return used
}

// A request is a call that needs a frame.
type request struct {
	fn   *ir.Func
	use  *usage
	args []objectSet
	at   *world.Step
	// crowded tells that the function has so many frames that calls should share them.
	crowded bool
	// blurred tells that plain arguments have been dropped, and novel that the rest include a view or a new sort.
	blurred, novel bool
}

// frameFor plays a function for a step, or finds a frame that already did. It returns nil past a limit.
func (p *player) frameFor(fn *ir.Func, args []objectSet, at *world.Step) *world.Frame {
	if p.usage[fn] == nil {
		p.usage[fn] = &usage{first: usedArguments(fn, args)}
	}
	r := &request{fn: fn, use: p.usage[fn], args: usedArguments(fn, args), at: at}
	r.crowded = r.use.contexts >= maxExactContexts || r.use.contexts >= maxPlainContexts && fn.Package != p.Package.Path
	recursive := len(r.use.running) >= maxRecursion
	key := keyOf(fn, r.args)
	if p.shared[key] == nil && (r.crowded || recursive) {
		p.blur(r)
		key = keyOf(fn, r.args)
	}
	if p.shared[key] == nil && r.use.isLarge {
		if large := p.largeFrames[keyOf(fn, withoutContexts(r.args))]; large != nil {
			r.args = p.played[large].args
			key = keyOf(fn, r.args)
		}
	}
	old, limit := p.shared[key], p.limitOn(r)
	if old != nil && (limit != "" || recursive || p.mayShare(old, r, key)) {
		return old
	}
	if recursive {
		if outer := p.frameAlike(r); outer != nil {
			return outer
		}
	}
	if limit == tooManyCalls {
		if like := p.likeFrame(r); like != nil {
			return like
		}
	}
	if limit != "" {
		p.leaveUnfollowed(r.args, at, limit)
		return nil
	}
	if old != nil {
		if r.use.copies == nil {
			r.use.copies = map[string]int{}
		}
		r.use.copies[key.args]++
	}
	return p.newFrame(r, key)
}

// mayShare reports whether a call can do with an earlier frame that has the same arguments.
func (p *player) mayShare(old *world.Frame, r *request, key frameKey) bool {
	switch played := p.played[old]; {
	case played.running:
		return true
	case played.fresh && slices.ContainsFunc(union(played.results), (*object).leadsToInformer):
		// What two calls make must stay apart, or each would have the other's waits and reads.
		return r.use.copies[key.args] >= maxHolderCopies
	case r.use.copies[key.args] >= maxCopies:
		return true
	case played.missed != upToDate:
		return false
	case played.fresh:
		return r.crowded
	}
	return true
}

// limitOn returns the reason why a call can have no new frame, or "".
func (p *player) limitOn(r *request) string {
	switch {
	case p.budget <= 0:
		return tooLarge
	case p.depth >= maxDepth, len(r.use.running) >= maxNestedFrames, p.isTooFar(r.fn, r.args):
		return tooDeep
	case r.use.contexts >= maxContexts && !r.novel:
		return tooManyCalls
	}
	return ""
}

func (p *player) isTooFar(fn *ir.Func, args []objectSet) bool {
	if p.stacked[fn.Package] > 0 || len(p.stacked) < maxIdlePackages {
		return false
	}
	returnsObject := slices.ContainsFunc(fn.Results, func(r ir.Result) bool { return r.Class >= ir.Pointer })
	idle := len(union(args)) == 0 && !returnsObject
	return idle || len(p.stacked) >= maxPackages
}

func (p *player) newFrame(r *request, key frameKey) *world.Frame {
	fn, use := r.fn, r.use
	frame := &world.Frame{World: p.World, Func: fn}
	played := &playing{args: r.args, results: make([]objectSet, len(fn.Results)), running: true, blurred: r.blurred}
	p.shared[key], p.played[frame] = frame, played
	if r.crowded {
		r.use.noteLatest(frame, r.args)
	}
	oldest, frames, outer := p.objects, len(p.played), p.current
	p.current, p.budget = fn, p.budget-len(fn.Ops)
	use.contexts++
	use.running = append(use.running, frame)
	p.depth++
	p.stacked[fn.Package]++
	p.play(frame)
	if p.stacked[fn.Package]--; p.stacked[fn.Package] == 0 {
		delete(p.stacked, fn.Package)
	}
	p.depth--
	use.running = use.running[:len(use.running)-1]
	p.current, played.running = outer, false
	played.fresh = slices.ContainsFunc(union(played.results), func(o *object) bool { return o.id > oldest && o.isNew() })
	if len(p.played)-frames > largeCall {
		use.isLarge, p.largeFrames[keyOf(fn, withoutContexts(r.args))] = true, frame
	}
	return frame
}

// largeCall is the number of frames past which a call is not played again just for another context. Programs call their
// main function both with and without a leader election.
const largeCall = 200

func withoutContexts(args []objectSet) []objectSet {
	plain := make([]objectSet, len(args))
	for i, arg := range args {
		plain[i] = arg.where(func(o *object) bool { return !o.IsContext })
	}
	return plain
}

// isNew reports whether a new object has an identity of its own, unlike a stand-in or one more view of an old informer.
func (o *object) isNew() bool {
	switch o.kind {
	case variable:
		return !o.Given && o.parent == nil && !o.IsGlobal()
	case function:
		return len(o.bindings) > 0
	case view:
		return o.informer == nil || o.informer.Factory == nil && !o.informer.Given
	}
	return false
}
