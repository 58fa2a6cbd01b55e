package replay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/world"
)

// blur puts outlines in the place of the plain objects in which a call differs from the function's first, so that it
// can share a frame. What the function does to their data goes unseen.
func (p *player) blur(r *request) {
	if room := r.room(); r.use.contexts < room {
		r.novel = true
		return
	}
	tight := r.use.contexts >= maxExactContexts || len(r.use.running) >= maxRecursion
	r.novel = r.use.contexts < maxViewContexts && len(r.use.running) == 0 && slices.ContainsFunc(union(r.args), isView)
	for i, arg := range r.args {
		if i < len(r.use.first) && slices.Equal(arg, r.use.first[i]) {
			continue
		}
		var kept objectSet
		for _, o := range arg {
			if r.isSample(o) || o.leadsToInformer() || o.kind == mapKey || o.kind == function && !tight {
				kept = append(kept, o)
				continue
			}
			o.leaveOut(r.at, tooManyCalls)
			r.blurred = true
			kept = append(kept, kept.lacks(single(p.outline(o)))...)
		}
		r.args[i] = kept
	}
}

// room returns how many exact frames a call is worth beyond the usual. A function that is given an informer may store
// it in another argument, and a builder's method passes on an object that will get one.
func (r *request) room() int {
	isBuilder := r.fn.Receiver != "" && len(r.fn.Results) == 1 && r.fn.Results[0].Type == r.fn.Receiver
	if len(r.use.running) == 0 && (isBuilder || slices.ContainsFunc(union(r.args), (*object).leadsToInformer)) {
		return maxHolderContexts
	}
	return 0
}

// maxViewContexts bounds the frames of a function that is given views, and maxHolderContexts of one that is given what
// holds them.
const (
	maxViewContexts   = 2000
	maxHolderContexts = 600
)

// isSample reports whether an object is the first of its sort that the function is given, and notes a new sort.
func (r *request) isSample(o *object) bool {
	s := o.sort()
	if s == (sort{}) {
		return false
	}
	if r.use.samples == nil {
		r.use.samples = map[sort]*object{}
	}
	if r.use.samples[s] == nil {
		r.use.samples[s], r.novel = o, r.novel || r.use.contexts < maxViewContexts
	}
	return r.use.samples[s] == o
}

// outline returns the one object that runs the same code as another, and has no data. It is nil for mere data.
func (p *player) outline(o *object) *object {
	s := o.sort()
	s.carries = nil
	if o.kind != function && p.Program.Home(s.typeName) == nil {
		return nil
	}
	if p.outlines[s] == nil {
		outline := object{kind: constant, typeName: o.typeName, methods: o.methods}
		if o.kind == function {
			outline.kind, outline.closure, outline.bindings = function, o.closure, make([]objectSet, len(o.bindings))
		}
		p.outlines[s] = p.newObject(outline)
	}
	return p.outlines[s]
}

// frameAlike returns a frame on the stack that a recursive call can go back to: one with the same views and the same
// sorts of function. Informers that only the new call leads to are left with a gap.
func (p *player) frameAlike(r *request) *world.Frame {
	given := union(r.args)
	for _, frame := range slices.Backward(r.use.running) {
		theirs := union(p.played[frame].args)
		news := theirs.lacks(given)
		differs := func(o *object) bool {
			return o.kind == view || o.kind == function && !slices.ContainsFunc(theirs, func(old *object) bool { return old.closure == o.closure })
		}
		if slices.ContainsFunc(news, differs) {
			continue
		}
		p.leaveGapOnNews(frame, r, tooDeep)
		return frame
	}
	return nil
}

// leaveGapOnNews leaves a gap on the informers that a call leads to, and the frame that it makes do with does not.
func (p *player) leaveGapOnNews(frame *world.Frame, r *request, reason string) {
	theirs := union(p.played[frame].args)
	if holders := theirs.lacks(union(r.args)).where((*object).leadsToInformer); holders != nil {
		leaveGap(p.viewsIn(theirs).lacks(p.viewsIn(holders)), r.at, reason)
	}
}

// likeFrame returns a frame that a call past the limit can make do with, or nil. Its arguments run the same code.
func (p *player) likeFrame(r *request) *world.Frame {
	frame := r.use.latest[sortsOf(r.args)]
	if frame == nil {
		return nil
	}
	p.leaveGapOnNews(frame, r, tooManyCalls)
	for _, o := range union(p.played[frame].args).lacks(union(r.args)) {
		o.leaveOut(r.at, tooManyCalls)
	}
	return frame
}

func (u *usage) noteLatest(frame *world.Frame, args []objectSet) {
	if u.latest == nil {
		u.latest = map[string]*world.Frame{}
	}
	u.latest[sortsOf(args)] = frame
}

// sortsOf spells the types and functions among arguments. A view is a sort of its own.
func sortsOf(args []objectSet) string {
	var sorts strings.Builder
	for _, arg := range args {
		for _, o := range arg {
			switch o.kind {
			case view:
				fmt.Fprint(&sorts, o.id, " ")
			case function:
				sorts.WriteString(o.closure.Name + " ")
			default:
				sorts.WriteString(o.typeName + " ")
			}
		}
		sorts.WriteByte(';')
	}
	return sorts.String()
}
