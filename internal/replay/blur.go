package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/world"
)

// blur puts outlines in the place of the plain objects in which a call differs from the function's first, so that it
// can share a frame. What the function does to their data goes unseen.
func (p *player) blur(r *request) {
	tight := r.use.contexts >= maxExactContexts || len(r.use.running) >= maxRecursion
	if slices.ContainsFunc(union(r.args), isView) && len(r.use.running) == 0 {
		r.novel = r.use.contexts < maxViewContexts
		if !tight {
			return // the function may well store the view in one of the others
		}
	}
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

// maxViewContexts bounds the frames of a function that is given views.
const maxViewContexts = 2000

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
		if holders := news.where((*object).leadsToInformer); holders != nil {
			leaveGap(p.viewsIn(theirs).lacks(p.viewsIn(holders)), r.at, tooDeep)
		}
		return frame
	}
	return nil
}
