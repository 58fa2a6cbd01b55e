package replay

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
)

// An objectSet is the set of objects that an operand may be, in the order in which it got them.
type objectSet []*object

// Past maxPlainAliases a value takes in one object of each sort, and past maxAliases only what leads to an informer.
// Real programs get there with registries and with iterators over iterators.
const (
	maxPlainAliases = 12
	maxAliases      = 512
)

// A sort is what an object would run if it were called. Objects of one sort differ only in their data.
type sort struct {
	typeName         string
	closure, carries *ir.Op
}

// sort returns the zero sort for an object that is mere data.
func (o *object) sort() sort {
	s := sort{closure: o.closure, carries: o.carries}
	if o.methods != "" {
		s.typeName = o.typeName
	}
	return s
}

// with returns what a variable may be once it may also be one of the others.
func (v objectSet) with(others objectSet) objectSet {
	if len(v) == 0 {
		return others
	}
	v = slices.Clip(v)
	for _, o := range v.lacks(others) {
		if v.hasRoomFor(o) {
			v = append(v, o)
		} else {
			o.noteCrowd(v)
			o.leaveOut(o.Made, tooManyObjects)
		}
	}
	return v
}

func (v objectSet) hasRoomFor(o *object) bool {
	if len(v) < maxPlainAliases || o.leadsToInformer() {
		return true
	}
	s := o.sort()
	return s != sort{} && len(v) < maxAliases && !slices.ContainsFunc(v, func(member *object) bool { return member.sort() == s })
}

// maxCrowds bounds the values without room for an object that are told of the informers which it gets later.
const maxCrowds = 4

func (o *object) noteCrowd(v objectSet) {
	isKnown := slices.ContainsFunc(o.crowds, func(crowd objectSet) bool { return crowd[0] == v[0] })
	if !isKnown && len(o.crowds) <= maxCrowds {
		o.crowds = append(o.crowds, v)
	}
}

// storeInCrowds keeps informers in sight that are stored in an object which some values have had no room for. The like
// member of each such value gets them too.
func (p *player) storeInCrowds(to *object, holders objectSet) {
	o := to.outermost()
	crowds := o.crowds
	if len(holders) == 0 {
		return
	}
	// Two objects can each be in the other's crowd.
	o.crowds = nil
	defer func() { o.crowds = crowds }()
	for _, crowd := range crowds {
		i := slices.IndexFunc(crowd, o.isLike)
		if i < 0 || len(crowds) > maxCrowds {
			leaveGap(p.viewsIn(holders), p.active.step(), tooManyObjects)
			return
		}
		p.storeUnder(nil, p.samePlace(to, crowd[i]), holders)
	}
}

func (o *object) isLike(other *object) bool {
	return other.kind == variable && other.parent == nil && other.Class == o.Class && other.typeName == o.typeName
}

// samePlace returns the part of a variable that lies where place does in its own.
func (p *player) samePlace(place, variable *object) *object {
	if place.parent == nil {
		return variable
	}
	return p.field(p.samePlace(place.parent, variable), place.Name)
}

// maxScan is the number of comparisons past which a map is faster.
const maxScan = 1024

// lacks returns the others that are not in the set.
func (v objectSet) lacks(others objectSet) objectSet {
	has := func(o *object) bool { return slices.Contains(v, o) }
	if len(others) > maxPlainAliases && len(v)*len(others) > maxScan {
		members := make(map[*object]bool, len(v))
		for _, o := range v {
			members[o] = true
		}
		has = func(o *object) bool { return members[o] }
	}
	if !slices.ContainsFunc(others, has) {
		return others
	}
	return others.where(func(o *object) bool { return !has(o) })
}

func (v objectSet) where(keep func(*object) bool) (kept objectSet) {
	for _, o := range v {
		if keep(o) {
			kept = append(kept, o)
		}
	}
	return kept
}

// union lists the objects of several values. Unlike with, it leaves none out.
func union(values []objectSet) objectSet {
	var all objectSet
	for _, v := range values {
		if len(all) == 0 {
			all = slices.Clip(v)
		} else {
			all = append(all, all.lacks(v)...)
		}
	}
	return all
}

func single(o *object) objectSet {
	if o == nil {
		return nil
	}
	return objectSet{o}
}
