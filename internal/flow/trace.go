package flow

import (
	"maps"
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A Trace is all that an early answer changes on its goroutine.
type Trace struct {
	// Returns holds what each function on the way returns, from the read outwards, while anything of it is tainted.
	Returns []Return
	// Top leads to the outermost operation that gets the answer.
	Top *world.Path
	// Waived leads to a return of a new error that only the true answer gets to, in a function that otherwise gives nil.
	Waived *world.Path
	// Work counts the operations that were evaluated.
	Work int

	// levels holds each function on the way, from the read outwards.
	levels  []level
	changes []Change
}

type level struct {
	*contrast
	at *world.Path
}

// Changes lists what the answer bears on, from the read outwards.
func (t *Trace) Changes() []Change {
	listed := map[*contrast]bool{}
	for _, l := range t.levels {
		l.list(l.at.Up, l.at, t, listed)
	}
	t.levels = nil
	return t.changes
}

// A Return is what one function on the path to a read gives its caller.
type Return struct {
	// Path leads to the operation that gives the function the answer.
	*world.Path
	Results []Value
}

// Fails reports whether the function returns an error in the early run only.
func (r Return) Fails() bool { return slices.ContainsFunc(r.Results, Value.Fails) }

// A Tracer follows early answers. It remembers the callees that it has been through.
type Tracer struct {
	archive *Archive
	// alsoEarly is nil unless the tracer is about an informer.
	about     *world.Informer
	alsoEarly func(*world.Step) []Value

	entries map[entryKey]*contrast
	work    int
}

// Tracer returns a tracer for one read.
func (a *Archive) Tracer() *Tracer { return a.TracerAbout(nil, nil) }

// TracerAbout returns a tracer for one read of an informer. AlsoEarly gives the results of a step that is just as early, or nil,
// and must give the same whenever the informer is the same.
func (a *Archive) TracerAbout(informer *world.Informer, alsoEarly func(*world.Step) []Value) *Tracer {
	return &Tracer{archive: a, about: informer, alsoEarly: alsoEarly, entries: map[entryKey]*contrast{}}
}

// maxWork bounds the operations that one trace evaluates in callees.
const maxWork = 200_000

// Trace follows the results of the operation that a path leads to: into callees, and back up the path's goroutine.
func (t *Tracer) Trace(path *world.Path, results []Value) *Trace {
	t.work = 0
	trace := &Trace{}
	var below *contrast
	for at := path; at != path.Launch && !at.Step.Outside(); at = at.Up {
		if below != nil {
			results = passedOn(at.Step, results)
		}
		seeds := seedsAt(at.Step, results, below)
		if len(seeds) == 0 && below != nil {
			break
		}
		trace.Top = at
		below = t.contrast(at.Step.Frame, at.Step.Ref, seeds, 0)
		trace.levels = append(trace.levels, level{below, at})
		results = below.results()
		if slices.ContainsFunc(results, Value.Tainted) {
			trace.Returns = append(trace.Returns, Return{at, results})
		} else if ret := below.waived(); ret != ir.None {
			trace.Waived = &world.Path{Step: &world.Step{Frame: at.Step.Frame, Ref: ret}, Up: at.Up, Scope: at.Scope, Launch: at.Launch}
		}
	}
	trace.Work = t.work
	return trace
}

// seedsAt returns the values that are tainted once a step is done: its results, and what its callee has stored to.
func seedsAt(step *world.Step, results []Value, callee *contrast) map[ir.Ref]Value {
	fn, seeds := step.Func(), map[ir.Ref]Value{}
	for i, result := range results {
		if ref := fn.Result(step.Ref, i); ref != ir.None && result.Tainted() {
			seeds[ref] = result
		}
	}
	if callee == nil {
		seedUnvisited(step, seeds)
		seedUnfilled(step, seeds)
		return seeds
	}
	bound := bindings(step)
	for _, param := range slices.Sorted(maps.Keys(bound)) {
		stored, to := callee.values[param], placeOf(fn, bound[param])
		if to.holder != ir.None && stored.Tainted() {
			seeds[to.holder] = seeds[to.holder].changed(to.fields, func(Value) Value { return stored })
		}
	}
	return seeds
}

// seedUnvisited marks as lacking the variables that a read's callback fills, as that of sync.Map.Range does.
func seedUnvisited(read *world.Step, seeds map[ir.Ref]Value) {
	for _, visit := range read.Siblings() {
		if visit.Kind != world.Call || visit.Via != world.Callback {
			continue
		}
		for param, captured := range bindings(visit) {
			if to := placeOf(read.Func(), captured); to.holder != ir.None && len(writtenIn(visit.Callee.Func, param)) > 0 {
				seeds[to.holder] = seeds[to.holder].changed(to.fields, func(Value) Value { return Lacking })
			}
		}
	}
}

// seedUnfilled marks as lacking the object that a client's read is given to fill.
func seedUnfilled(read *world.Step, seeds map[ir.Ref]Value) {
	if read.Kind != world.ClientRead || read.Op().Role == known.Upsert {
		return
	}
	fn := read.Func()
	for _, arg := range read.Op().Args[1:] {
		if to := placeOf(fn, arg); to.holder != ir.None && fn.Ops[arg].Kind == ir.Box && fn.Ops[to.holder].Kind == ir.Alloc && len(to.fields) == 0 {
			seeds[to.holder] = Lacking
		}
	}
}
