package replay

import (
	"encoding/binary"
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// Past these limits a call counts as unseen code.
const (
	// maxContexts bounds the frames of one function.
	maxContexts = 200
	// maxPlainContexts bounds the frames that differ only in arguments with no informer or function in them.
	maxPlainContexts = 16
	// maxCopies bounds the frames of a constructor that is called again with the same arguments.
	maxCopies = 8
	// maxRecursion bounds the frames of one function on the stack. Helpers that take functions nest without recursing.
	maxRecursion = 3
	maxDepth     = 5000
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
	// stale marks a frame that read a variable which has since got its first value.
	stale bool
	// fresh marks a frame that returns something that it made, so two calls must not share it.
	fresh bool
}

type frameKey struct {
	fn   *ir.Func
	args string
}

type usage struct {
	contexts, running int
	copies            map[string]int
	// first holds the arguments of the first call.
	first []objectSet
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
		if param := &fn.Ops[i]; param.Has(ir.Tracked) && int(param.Number) < len(args) {
			used[param.Number] = args[param.Number]
		}
	}
	return used
}

// blur drops the plain objects in which a call differs from the function's first, so that it can share a frame. What
// the function does to them goes unseen. It reports whether it dropped any.
func (use *usage) blur(args []objectSet) (dropped bool) {
	for i, arg := range args {
		if i < len(use.first) && slices.Equal(arg, use.first[i]) {
			continue
		}
		args[i] = slices.DeleteFunc(slices.Clone(arg), func(o *object) bool {
			drop := !o.leadsToInformer() && o.kind != function
			o.Leaked, dropped = o.Leaked || drop, dropped || drop
			return drop
		})
	}
	return dropped
}

// frameFor plays a function, or finds a frame that already did. It returns nil past a limit.
func (p *player) frameFor(fn *ir.Func, args []objectSet) *world.Frame {
	use := p.usage[fn]
	if use == nil {
		use = &usage{first: usedArguments(fn, args)}
		p.usage[fn] = use
	}
	args = usedArguments(fn, args)
	key := keyOf(fn, args)
	crowded := use.contexts >= maxPlainContexts && fn.Package != p.Package.Path || use.contexts >= maxContexts/2
	if crowded && p.shared[key] == nil && use.blur(args) {
		p.noteLimit(fn, nil, tooManyFrames)
		key = keyOf(fn, args)
	}
	exhausted := use.contexts >= maxContexts || use.running >= maxRecursion || p.depth >= maxDepth || p.budget <= 0 || p.isTooFar(fn, args)
	if old := p.shared[key]; old != nil {
		if p.played[old].running || exhausted || !p.played[old].stale && !p.played[old].fresh || use.copies[key.args] >= maxCopies ||
			crowded && !p.played[old].stale && !slices.ContainsFunc(union(p.played[old].results), (*object).leadsToInformer) {
			return old
		}
		if use.copies == nil {
			use.copies = map[string]int{}
		}
		use.copies[key.args]++
	}
	if exhausted {
		return nil
	}
	frame := &world.Frame{World: p.World, Func: fn}
	played := &playing{args: args, results: make([]objectSet, len(fn.Results)), running: true}
	p.shared[key], p.played[frame] = frame, played
	oldest, outer := p.objects, p.current
	p.current, p.budget = fn, p.budget-len(fn.Ops)
	use.contexts++
	use.running++
	p.depth++
	p.stacked[fn.Package]++
	p.play(frame)
	if p.stacked[fn.Package]--; p.stacked[fn.Package] == 0 {
		delete(p.stacked, fn.Package)
	}
	p.depth--
	use.running--
	p.current, played.running = outer, false
	played.fresh = slices.ContainsFunc(union(played.results), func(o *object) bool { return o.id > oldest && o.isNew() })
	return frame
}

func (p *player) isTooFar(fn *ir.Func, args []objectSet) bool {
	if p.stacked[fn.Package] > 0 || len(p.stacked) < maxIdlePackages {
		return false
	}
	return len(p.stacked) >= maxPackages || len(union(args)) == 0 && !slices.ContainsFunc(fn.Results, func(r ir.Result) bool {
		return r.Class >= ir.Pointer
	})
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
