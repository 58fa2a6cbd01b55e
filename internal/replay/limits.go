package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/world"
)

// What a user is told where a limit on size hides something.
const (
	tooManyObjects  = "a value here can be too many objects of one type to follow each"
	tooManyCalls    = "this function is called with too many different arguments to follow each call"
	tooDeep         = "the calls here nest too deeply to follow"
	tooLarge        = "the package runs too much code to follow it all"
	tooManyPackages = "the program has too many packages to follow this call"
)

// leaveOut notes that some of what the program does to an object goes unseen.
func (o *object) leaveOut(at *world.Step, reason string) {
	o.Leaked = true
	if o.Gap == nil && o.kind == variable {
		o.Gap = &world.Gap{At: at, Reason: reason}
	}
}

// viewsIn returns the views that a value leads to, also through private fields and captured variables.
func (p *player) viewsIn(v objectSet) (views objectSet) {
	seen := map[*object]bool{}
	for work := slices.Clone(v); len(work) > 0; work = work[1:] {
		o := work[0]
		if seen[o] {
			continue
		}
		seen[o] = true
		p.budget--
		if o.kind == view {
			views = append(views, o)
		}
		if len(seen) < maxReach || o.leadsToInformer() {
			work = append(append(append(work, o.contents...), o.fields...), union(o.bindings)...)
		}
	}
	return views
}

// leaveGap notes that a limit hides what the program goes on to do with the views.
func leaveGap(views objectSet, at *world.Step, reason string) {
	gap := &world.Gap{At: at, Reason: reason}
	for _, o := range views {
		if o.informer != nil {
			o.informer.Gap = cmp.Or(o.informer.Gap, gap)
		} else {
			o.factory.Gap = cmp.Or(o.factory.Gap, gap)
		}
	}
}

// leaveUnfollowed notes that a limit keeps a call from being played.
func (p *player) leaveUnfollowed(args []objectSet, at *world.Step, reason string) {
	given := union(args)
	for _, o := range given {
		o.leaveOut(at, reason)
	}
	switch {
	case reason == tooLarge:
		// spreadCut gives this gap to every informer.
		p.cutShort = cmp.Or(p.cutShort, &world.Gap{At: at, Reason: reason})
	case slices.ContainsFunc(given, (*object).leadsToInformer):
		leaveGap(p.viewsIn(given), at, reason)
	}
}

// isDropped reports whether a function lies in a package that the limit on the size of facts has left out.
func (p *player) isDropped(id string) bool {
	for range 2 {
		id = id[:max(strings.LastIndexByte(id, '.'), 0)]
		if p.dropped[id] {
			return true
		}
	}
	return false
}

// spreadCut gives every cache and variable the gap at which the budget ran out, since what was left may touch any.
func (p *player) spreadCut() {
	if p.cutShort == nil {
		return
	}
	for _, informer := range p.Informers {
		informer.Gap = cmp.Or(informer.Gap, p.cutShort)
	}
	for _, factory := range p.Factories {
		factory.Gap = cmp.Or(factory.Gap, p.cutShort)
	}
	for _, cell := range p.Cells {
		cell.Gap = cmp.Or(cell.Gap, p.cutShort)
	}
}

// noteEscape records the step at which the replay has lost sight of the informers in a value.
func (p *player) noteEscape(v objectSet, at *world.Step) {
	for _, o := range p.viewsIn(v.where((*object).leadsToInformer)) {
		if i := o.informer; i != nil && (i.Escaped || i.Exposed) {
			i.EscapedAt = cmp.Or(i.EscapedAt, at)
		}
		if f := o.factory; f != nil && (f.Escaped || f.Exposed) {
			f.EscapedAt = cmp.Or(f.EscapedAt, at)
		}
	}
}
