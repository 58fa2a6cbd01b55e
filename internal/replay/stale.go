package replay

import (
	"cmp"
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// A staleness tells what a finished frame has missed, since a variable that it read got more afterwards.
type staleness uint8

const (
	upToDate staleness = iota
	// stale keeps later calls from sharing the frame.
	stale
	// starved also tells that the variable has got its first informer.
	starved
)

func (p *player) noteReader(o *object, reader *world.Frame) {
	o.readIn = cmp.Or(o.readIn, p.entry)
	if n := len(o.waiting); n == 0 || o.waiting[n-1] != reader {
		o.waiting = append(o.waiting, reader)
	}
}

// tellReaders marks the frames that have read a variable, which is about to get more.
func (p *player) tellReaders(to *object, v objectSet) {
	holders := v.where((*object).leadsToInformer)
	if len(to.contents) > 0 && holders == nil {
		return
	}
	if holders != nil && to.isRegistry() {
		p.enterLate(to, holders)
	}
	missed := stale
	if holders != nil && !slices.ContainsFunc(to.contents, (*object).leadsToInformer) {
		missed = starved
	}
	for _, reader := range to.waiting {
		p.markStale(reader, missed)
	}
	to.waiting = nil
}

// markStale makes later calls replay a finished frame, and its callers, instead of sharing it.
func (p *player) markStale(frame *world.Frame, missed staleness) {
	if played := p.played[frame]; played != nil {
		if played.missed >= missed || played.running {
			return
		}
		played.missed = missed
	}
	for _, caller := range frame.Callers {
		if caller.Kind == world.Call {
			p.markStale(caller.Frame, missed)
		} else if missed == starved {
			p.starving = true
		}
	}
}

// maxFeedings bounds how often an entry point's goroutines are played again for the informers that others have stored.
const maxFeedings = 3

// feedStarved plays again the goroutines and callbacks that found no informer where another has since put one.
func (p *player) feedStarved(entry *world.Frame) {
	for round := 0; p.starving && round < maxFeedings; round++ {
		p.starving = false
		var launches world.Steps
		world.Below(func(step *world.Step) bool {
			isStarved := step.Kind != world.Call && p.played[step.Callee] != nil && p.played[step.Callee].missed == starved
			if isStarved {
				launches = append(launches, step)
			}
			return !isStarved
		}, entry)
		for _, launch := range launches {
			p.relink(launch, launch.Callee.Func, p.played[launch.Callee].args)
		}
		p.settle(&p.later)
	}
}

// isRegistry reports whether a variable is a place where code looks for what other code has put.
func (o *object) isRegistry() bool {
	return o.Name == elements && o.parent.Class == ir.Map || o.IsGlobal() && len(o.contents) > 0
}

// enterLate notes informers that go into a registry after it has been looked in. Another entry point has missed them,
// and a goroutine may make any number that the replay takes for one. Either may start them or wait for them.
func (p *player) enterLate(registry *object, holders objectSet) {
	if registry.readIn == nil || registry.readIn == p.entry && p.launched == nil {
		return
	}
	idle := p.viewsIn(holders).where(func(o *object) bool {
		return !p.started[viewKey{informer: o.informer, factory: o.factory}] && (registry.readIn != p.entry || p.isMadeSinceLaunch(o))
	})
	p.giveUp(idle)
	p.noteEscape(idle, p.active.step())
}

// A launchPoint counts the informers and factories that there were when a goroutine began.
type launchPoint struct{ informers, factories int }

func (p *player) isMadeSinceLaunch(view *object) bool {
	return slices.Contains(p.Informers[p.launched.informers:], view.informer) || slices.Contains(p.Factories[p.launched.factories:], view.factory)
}

// apart plays what does not run on the current goroutine, nor in turn with the loops that it is in.
func (p *player) apart(play func()) {
	tables, launched := p.tables, p.launched
	p.tables, p.launched = nil, &launchPoint{len(p.Informers), len(p.Factories)}
	play()
	p.tables, p.launched = tables, launched
}
