package replay

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// global returns a package variable, after running its package's initializer and those that may add to it.
func (p *player) global(op *ir.Op) *object {
	o := p.globals[op.Name]
	if o != nil {
		return o
	}
	home := p.Program.Home(op.Name)
	o = p.newObject(object{
		Object:  world.Object{Name: op.Name, Class: op.Class, Given: home == nil, Initial: ir.IsZero},
		mutable: home != nil,
	})
	if op.Class == ir.Struct {
		o.typeName = op.Type
	}
	p.globals[op.Name] = o
	if home == nil {
		return o
	}
	p.initialize(home.Path)
	if op.Class >= ir.Pointer {
		for _, path := range p.fillers[home.Path] {
			p.initialize(path)
		}
	}
	return o
}

func (p *player) initialize(path string) {
	if p.initialized[path] {
		return
	}
	p.initialized[path] = true
	if init := p.Program.Package(path).Func(path + ".init"); init != nil {
		p.initializing++
		p.frameFor(init, nil, p.active.step())
		p.initializing--
	}
}

func (a *activation) alloc(op *ir.Op) objectSet {
	if !op.Has(ir.Tracked) {
		return nil
	}
	o := a.newObject(object{
		Object:  world.Object{Name: op.Name, Class: op.Class, Initial: ir.IsZero, Leaked: op.Has(ir.Leaked)},
		mutable: op.Has(ir.Mutable), foreign: op.Has(ir.Foreign),
	})
	if op.Class == ir.Struct && op.Type != "" {
		o.typeName, o.Made = op.Type, &world.Step{Frame: a.frame, Ref: a.ref}
		if a.entry != nil && strings.HasPrefix(op.Type, a.Package.Path+".") {
			a.made[op.Type] = append(a.made[op.Type], madeObject{o, a.entry})
		}
	}
	return objectSet{o}
}

func (a *activation) selectField(op *ir.Op) objectSet {
	fields := a.fields(a.value(op.Args[0]), op.Name)
	for _, f := range fields {
		f.Owner, f.Class = op.Type, op.Class
		f.foreign = op.Has(ir.Foreign)
		f.mutable = f.mutable || op.Has(ir.Mutable) || f.parent.mutable && !f.foreign
		f.Leaked = f.Leaked || op.Has(ir.Leaked)
	}
	return fields
}

// read loads variables. The result has the type of as.
func (a *activation) read(op *ir.Op, addresses objectSet, as *ir.Op) objectSet {
	var loaded objectSet
	var key *object
	if op.Kind == ir.Load {
		key = a.keyAt(op.Args[0])
	}
	for _, address := range addresses {
		if address.mutable && (op.Class != ir.Logger || a.isCalledOn(a.ref)) {
			a.add(world.Step{Kind: world.Read, Object: address.public()})
		}
		if key != nil && address.entries != nil {
			a.noteReader(address, a.frame)
			loaded = loaded.with(address.under(key))
		} else if as.Has(ir.Tracked) {
			loaded = loaded.with(a.load(address, as, a.frame))
		}
	}
	return loaded
}

// isCalledOn reports whether a logger is read for a call that would panic on nil.
func (a *activation) isCalledOn(logger ir.Ref) bool {
	rest := a.ops[logger:a.frame.Func.Blocks[a.ops[logger].Block].End]
	return slices.ContainsFunc(rest, func(op ir.Op) bool { return op.Kind == ir.Load && op.Args[0] == logger })
}

func (a *activation) write(op *ir.Op) {
	addresses, stored := a.value(op.Args[0]), a.value(op.Args[1])
	if len(addresses) == 0 || slices.ContainsFunc(addresses, (*object).isOutOfSight) || slices.ContainsFunc(addresses, a.isInForeignObject) {
		a.lose(stored)
	}
	key := a.keyAt(op.Args[0])
	for _, address := range addresses {
		address.overwritten = address.overwritten || op.Has(ir.Mutable)
		if key != nil && op.Class != ir.Struct {
			a.storeUnder(key, address, stored)
		} else {
			a.store(address, stored, op.Class)
		}
		address.assigned = address.assigned || !op.Has(ir.Initial)
		if op.Has(ir.Initial) {
			address.Initial = a.firstTruth(op, stored)
			address.Empty = a.frame.Func.IsEmptyCollection(op.Args[1])
		} else if a.initializing > 0 {
			address.Initial = ir.Unknown
		} else if address.mutable || op.Has(ir.Mutable) {
			a.add(world.Step{Kind: world.Write, Object: address.public()})
		}
	}
	if len(op.Args) > 2 {
		a.addEach(world.Write, slices.DeleteFunc(slices.Clone(a.value(op.Args[2])), func(o *object) bool { return !o.mutable }))
	}
}

// isInForeignObject reports whether a place is part of a given object whose type another package declares. Its owner
// can call any of its methods.
func (p *player) isInForeignObject(place *object) bool {
	root := place.outermost()
	if !root.Given || root.typeName == "" {
		return false
	}
	home := p.Program.Home(root.typeName)
	return home != nil && home != p.Package
}

// firstTruth returns what is known of the value that a variable is set up with. The copy of a struct that the program
// has built is as well known as the original, whose fields speak for themselves.
func (a *activation) firstTruth(store *ir.Op, stored objectSet) ir.Truth {
	if store.Class == ir.Struct && len(stored) == 1 && stored[0].isAsBuilt() {
		return stored[0].Initial
	}
	return a.frame.Func.Truth(store.Args[1])
}

// lose notes that the current operation puts a value where the replay cannot find it again.
func (a *activation) lose(v objectSet) {
	if len(v) == 0 {
		return
	}
	if a.state.blurred {
		leaveGap(a.viewsIn(v.where((*object).leadsToInformer)), a.step(), tooManyCalls)
	}
	a.loseSight(v)
	a.noteEscape(v, a.step())
}
