package kubegate

import (
	"fmt"

	"k8s.io/apimachinery/pkg/types"
)

// A ledger weighs reports about one object, which arrive late and in any
// order, and decides which copy may be served. It does no I/O and no locking.
//
// An incarnation is the life of one UID. Every version of an incarnation is
// newer than all of the one before, so only the newest needs remembering.
//
// An informer's transform may drop the UID. Such a copy continues the
// incarnation that is present, unless a deletion came between them.
type ledger[T Object] struct {
	distrustOrder bool

	newest   T         // the zero T while standing is unseen
	uid      types.UID // of its incarnation; empty until a copy has shown it
	standing standing

	// A live read speaks for some instant between its start and its return,
	// so it overrules only what was recorded before it started.
	clock       moment
	changedAt   moment // newest was last replaced
	appearedAt  moment // its incarnation was first seen
	lastMissing moment // the object was last reported missing
	doubtedAt   moment // a report last came that only a live read can settle; 0 once one has
}

// A moment is a position in the order in which the ledger learned things.
type moment uint64

// A standing is what is known of the newest incarnation.
type standing int

const (
	unseen     standing = iota
	unverified          // only a cache, or a read that was overtaken, has shown it
	present
	deleted
)

func (l *ledger[T]) now() moment {
	l.clock++
	return l.clock
}

// needsRead reports whether the ledger is waiting for a live read.
func (l *ledger[T]) needsRead() bool {
	return l.standing != present || l.doubtedAt != 0
}

// cached records a copy from the informer. It never makes the object present.
func (l *ledger[T]) cached(object T) {
	switch l.place(object) {
	case newer:
		l.adopt(object)
	case unordered:
		l.doubt()
	}
}

// cachedDeletion records the informer's last copy of a deleted object. That
// copy may be older than newest, if the informer missed the deletion itself.
func (l *ledger[T]) cachedDeletion(object T) {
	l.cached(object)
	switch {
	case l.isNewestIncarnation(object), l.place(object) == same:
		l.standing, l.lastMissing = deleted, l.now()
	case object.GetUID() == "":
		l.doubt() // it may be the deletion of an earlier incarnation
	}
}

// written records the result of the program's own write. It cannot revive a
// deleted incarnation, because the write may have preceded the deletion.
func (l *ledger[T]) written(object T) {
	if l.standing == unseen {
		l.adopt(object)
	} else {
		l.cached(object)
	}
	l.learnUID(object)
	if l.standing == unverified && l.isNewestIncarnation(object) {
		l.standing = present
	}
}

// doubt records that the object may have changed, in a way that is not known.
func (l *ledger[T]) doubt() {
	l.doubtedAt = l.now()
}

// found records the result of a live read, and reports whether it settles that
// the object is present. If not, other news overtook it and another is needed.
func (l *ledger[T]) found(object T, started moment) (settled bool, err error) {
	overtaken := l.changedAt > started
	switch l.place(object) {
	case older:
		if !overtaken {
			return false, fmt.Errorf("a live read returned version %s after version %s had been seen",
				object.GetResourceVersion(), l.newest.GetResourceVersion())
		}
	case unordered:
		if overtaken {
			return false, nil
		}
		l.adopt(object)
	case newer:
		l.adopt(object)
	case same:
		// An informer's copy may be transformed, or be the one from before a deletion.
		l.learnUID(object)
		l.newest = object
	}
	if l.lastMissing > started || !l.isNewestIncarnation(object) {
		return false, nil
	}
	// This revives an object that only left the informer's label selector.
	l.standing = present
	if l.doubtedAt < started {
		l.doubtedAt = 0
	}
	return true, nil
}

// notFound records a live read that found no object.
func (l *ledger[T]) notFound(started moment) {
	l.lastMissing = l.now()
	switch {
	case l.standing == unseen:
	case l.appearedAt < started:
		l.standing = deleted
	default:
		l.doubt() // it may have been created just after the server answered
	}
}

// place orders a copy relative to newest.
func (l *ledger[T]) place(object T) order {
	version := object.GetResourceVersion()
	if l.standing == unseen {
		if l.distrustOrder || !isPositiveDecimal(version) {
			return unordered
		}
		return newer
	}
	place := compareVersions(version, l.newest.GetResourceVersion())
	if place == same && !l.isOtherIncarnation(object) {
		return same
	}
	if place == same || l.distrustOrder {
		return unordered
	}
	return place
}

func (l *ledger[T]) adopt(object T) {
	l.changedAt = l.now()
	continues := l.standing == present && object.GetUID() == ""
	if !continues && !l.isNewestIncarnation(object) {
		l.uid, l.standing, l.appearedAt = object.GetUID(), unverified, l.changedAt
	}
	l.newest = object
}

// learnUID takes the UID from a whole copy of the version that an informer showed without one.
func (l *ledger[T]) learnUID(object T) {
	if l.uid == "" && l.place(object) == same {
		l.uid = object.GetUID()
	}
}

func (l *ledger[T]) isNewestIncarnation(object T) bool {
	return l.standing != unseen && object.GetUID() == l.uid
}

func (l *ledger[T]) isOtherIncarnation(object T) bool {
	bothKnown := l.uid != "" && object.GetUID() != ""
	return bothKnown && object.GetUID() != l.uid
}
