// Package replay builds a World. It plays a package's summaries from its entry points, following each value to where
// it was made. It may import known, ir, world and check.
package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// maxReceivers bounds the objects of one type on which its methods are played as entry points.
const maxReceivers = 4

type madeObject struct {
	object *object
	entry  *world.Frame
}

// Build plays the package of a program.
func Build(program *ir.Program, declared known.Declared) (w *world.World, err error) {
	w = &world.World{Program: program, Package: program.Own()}
	p := &player{
		World: w, declared: declared, budget: baseBudget,
		shared: map[frameKey]*world.Frame{}, usage: map[*ir.Func]*usage{}, funcs: map[string]*ir.Func{},
		globals: map[string]*object{}, typicals: map[string]*object{}, constants: map[constantKey]*object{},
		deadlines: map[*ir.Op]*object{}, made: map[string][]madeObject{},
		played: map[*world.Frame]*playing{}, views: map[viewKey]*object{}, informers: map[informerKey]*world.Informer{},
		started: map[viewKey]bool{}, handlers: map[*world.Handler]*pendingHandler{},
		keys: map[constantKey]*object{}, outlines: map[sort]*object{}, contexts: map[*ir.Op][]objectSet{},
		answered: map[question]objectSet{}, largeFrames: map[frameKey]*world.Frame{},
		fillers: program.Fillers(), dropped: program.Dropped(),
		stacked: map[string]int{}, initialized: map[string]bool{w.Package.Path: true},
	}
	defer func() {
		if err != nil && p.current != nil {
			err = fmt.Errorf("analyzing %s: %w", p.current.ID, err)
		}
	}()
	defer check.Recover(&err)
	for _, fn := range w.Package.Funcs {
		p.budget += budgetPerOp * len(fn.Ops)
	}
	p.playEntries()
	w.Index()
	p.spreadCut()
	return w, nil
}

// playEntries plays the package from the outside in, so that a function is an entry point only if nothing else calls it.
func (p *player) playEntries() {
	for _, fn := range p.Package.Funcs {
		if fn.Name == "init" && !fn.Is(ir.Literal) {
			p.playEntry(fn, nil, nil)
		}
	}
	p.playRegistered()
	rounds := []func(*ir.Func) bool{
		func(fn *ir.Func) bool { return fn.Receiver == "" && !fn.Is(ir.Referenced) },
		func(fn *ir.Func) bool { return !fn.Is(ir.Referenced) },
		func(fn *ir.Func) bool { return fn.Receiver == "" && fn.Is(ir.Exported) },
		func(fn *ir.Func) bool { return fn.Is(ir.Exported) },
		func(*ir.Func) bool { return true },
	}
	for _, due := range rounds {
		p.playRound(func(fn *ir.Func) bool { return !fn.Is(ir.Literal) && due(fn) })
	}
	// A handler that a framework passes through queues of its own is still a handler.
	p.playRound(func(fn *ir.Func) bool { return fn.Duty != known.NoDuty })
	p.playLifeCycles()
	p.exposeState()
}

// playLifeCycles plays, as entry points too, the exported constructors that the package calls itself, where what they make
// can be stopped. Other callers can then stop it at any time. Informers are left to the package's own wiring.
func (p *player) playLifeCycles() {
	stops := func(method *ir.Func) bool { return method.Is(ir.Exported) && known.SaysStop(method.ShortName()) }
	isTaken := func(m madeObject) bool { return m.object.holdsView || m.object.played }
	for _, fn := range p.Package.Funcs {
		if p.Package.Name == "main" || fn.Receiver != "" || !fn.Is(ir.Exported) || fn.Is(ir.Literal) || len(fn.Results) == 0 {
			continue
		}
		made := fn.Results[0].Type
		isOwn := strings.HasPrefix(made, p.Package.Path+".")
		if isOwn && len(p.made[made]) > 0 && !slices.ContainsFunc(p.made[made], isTaken) && slices.ContainsFunc(p.Program.Methods(made), stops) {
			p.playEntry(fn, nil, nil)
		}
	}
	p.settle(&p.finally)
}

// playRegistered plays the functions that a library's initializers have put in another package's registry. They show
// how the program will put the library's parts together.
func (p *player) playRegistered() {
	if p.Package.Name == "main" {
		return
	}
	var registered objectSet
	for _, name := range slices.Sorted(maps.Keys(p.globals)) {
		if home := p.Program.Home(name); home == nil || !slices.Contains(p.Package.Fills, home.Path) {
			continue
		}
		p.reach(objectSet{p.globals[name]}, func(o *object) bool {
			if o.kind == function && !o.closure.Has(ir.Method) && p.Package.Func(o.closure.Name) != nil {
				registered = append(registered, o)
			}
			return true
		})
	}
	for _, f := range registered {
		p.playFunction(f, nil)
	}
}

func (p *player) playRound(due func(*ir.Func) bool) {
	for _, fn := range p.Package.Funcs {
		if due(fn) && p.usage[fn] == nil {
			p.playUncalled(fn)
		}
	}
	p.settle(&p.finally)
}

func (p *player) playUncalled(fn *ir.Func) {
	if fn.Receiver == "" {
		p.playEntry(fn, nil, nil)
		return
	}
	made := p.made[fn.Receiver]
	if len(made) == 0 {
		p.playEntry(fn, []objectSet{{p.typical(fn.Receiver)}}, nil)
	}
	for _, m := range made[:min(len(made), maxReceivers)] {
		p.playEntry(fn, []objectSet{{m.object}}, m.entry)
	}
}

func (p *player) playEntry(fn *ir.Func, args []objectSet, constructor *world.Frame) {
	// The frame does not exist until it has been played, so the entry point is a frame of its own around it.
	entry := &world.Frame{World: p.World, Func: fn, IsScope: true, Constructor: constructor}
	p.entry = entry
	if args = p.withGivenArguments(fn, args); fn.Receiver != "" && len(args) > 0 {
		p.receivers = append(p.receivers, args[0]...)
	}
	step := &world.Step{Frame: entry, Ref: world.EntryRef, Kind: world.Call}
	if !p.link(step, fn, args) {
		return
	}
	p.Scopes = append(p.Scopes, entry)
	p.settle(&p.later)
	p.feedStarved(entry)
	if constructor == nil || constructor.Constructor == nil {
		p.playResults(step.Callee, entry)
	}
}

func (p *player) settle(queue *[]func()) {
	for len(*queue) > 0 {
		next := (*queue)[0]
		*queue = (*queue)[1:]
		next()
		if queue != &p.later {
			p.settle(&p.later)
		}
	}
}

// playResults plays what the caller of an entry point can do next with its results.
func (p *player) playResults(returned, entry *world.Frame) {
	var next objectSet
	p.returned = append(p.returned, union(p.played[returned].results)...)
	p.reach(union(p.played[returned].results), func(o *object) bool {
		if o.isPrivate() || o.Name == held {
			return false
		}
		o.expose(entry)
		if !o.Given && !o.played && (o.kind == function || o.parent == nil && o.typeName != "") {
			next = append(next, o)
		}
		return true
	})
	if returned.Func.Receiver != "" {
		next = slices.DeleteFunc(next, func(o *object) bool { return !p.owns(o) })
	}
	for _, o := range next {
		o.played = true
		if o.kind == function {
			p.playFunction(o, entry)
			continue
		}
		for _, method := range p.Program.Methods(o.typeName) {
			if method.Is(ir.Exported) {
				p.playEntry(method, []objectSet{{o}}, entry)
			}
		}
		p.playPromoted(o, entry)
	}
}

func (p *player) owns(o *object) bool {
	return strings.HasPrefix(o.typeName, p.Package.Path+".") || o.kind == function
}

func (p *player) playFunction(f *object, entry *world.Frame) {
	fn := p.lookup(f.closure.Name)
	switch {
	case fn == nil:
	case f.closure.Has(ir.Method):
		p.playEntry(fn, f.bindings, entry)
	default:
		p.playEntry(fn, slices.Concat(make([]objectSet, fn.Params), f.bindings), entry)
	}
}

// playPromoted plays the methods that an object has through its embedded fields.
func (p *player) playPromoted(o *object, entry *world.Frame) {
	for _, embedded := range p.Program.Embedded(o.typeName) {
		inner := objectSet{p.field(o, embedded.Name)}
		if embedded.Indirect {
			inner = inner[0].contents
		}
		for _, part := range inner {
			part.expose(entry)
			typeName := part.typeName
			if typeName == "" {
				typeName = embedded.Type
			}
			for _, method := range p.Program.Methods(typeName) {
				if method.Is(ir.Exported) && !part.played {
					p.playEntry(method, []objectSet{{part}}, entry)
				}
			}
			part.played = true
		}
	}
}

// expose notes that the package's callers can reach an object.
func (o *object) expose(entry *world.Frame) {
	if o.kind == function && o.closure.Has(ir.Method) {
		for _, receiver := range union(o.bindings) {
			receiver.markReached(func(_, exposed *bool) { *exposed = true })
		}
	}
	o.markReached(func(_, exposed *bool) { *exposed = true })
	if entry != nil && o.kind == view && (o.shape == known.Lister || o.shape == known.Indexer) && o.informer != nil {
		o.informer.ReturnedBy = append(o.informer.ReturnedBy, entry)
	}
}

// exposeState marks what callers can reach through results, exported variables and the objects that they gave.
func (p *player) exposeState() {
	if p.Package.Name == "main" {
		return
	}
	roots := p.returned
	for _, o := range p.globals {
		if home := p.Program.Home(o.Name); home != nil && home != p.Package {
			// Any other importer of that package can get at its singletons.
			p.loseSight(objectSet{o})
		} else if o.Exported() {
			roots = append(roots, o)
		}
	}
	for _, o := range p.typicals {
		roots = append(roots, o)
	}
	for _, o := range p.receivers {
		// The getter may have been played before there was anything to return, or on another object only.
		if o.holdsView && slices.ContainsFunc(p.Program.Methods(o.typeName), handsOutInformer) {
			p.loseSight(objectSet{o})
		}
	}
	for _, o := range p.constants {
		if o != nil && o.Given {
			roots = append(roots, o)
		}
	}
	for _, root := range roots {
		p.reach(objectSet{root}, func(o *object) bool {
			if o.isPrivate() || o.Name == held {
				return false
			}
			o.expose(nil)
			return true
		})
	}
}

func handsOutInformer(fn *ir.Func) bool {
	return fn.Is(ir.Exported) && slices.ContainsFunc(fn.Results, func(r ir.Result) bool { return known.IsInformerType(r.Type) })
}
