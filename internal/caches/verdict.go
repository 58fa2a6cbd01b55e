package caches

import (
	"cmp"
	"slices"
	"sync"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// Uses returns the verdict on each way to each read.
func (c *Cache) Uses() []order.Use {
	if c.uses == nil {
		c.uses = c.judge(c.promise(), c.Reads)
	}
	return c.uses
}

// Judge returns the verdicts on other steps that rely on the cache.
func (c *Cache) Judge(steps ...*world.Step) []order.Use { return c.judge(c.promise(), steps) }

// JudgeBy is Judge, as if the given waits were the only ones.
func (c *Cache) JudgeBy(waits world.Steps, steps ...*world.Step) []order.Use {
	j := &judge{Cache: c, ready: c.Graph.Behind(waits...)}
	return j.reconsider(steps, (*judge).heldAtSource, (*judge).calledUnseen)
}

// EarlyWithout returns the reads that would be early if some waits held nothing back.
func (c *Cache) EarlyWithout(waits ...*world.Step) (reads []*world.Path) {
	isOther := func(sync *world.Step) bool {
		return !slices.ContainsFunc(waits, func(s *world.Step) bool { return s.Frame == sync.Frame && s.Ref == sync.Ref })
	}
	promise := c.promise()
	promise.Waits, promise.Tests = promise.Waits.Where(isOther), promise.Tests.Where(isOther)
	for _, use := range c.judge(promise, c.Reads) {
		if use.Verdict == order.Early {
			reads = append(reads, use.Path)
		}
	}
	return reads
}

// UnseenReads returns an unknown verdict if the cache may be read where the analysis cannot see.
func (c *Cache) UnseenReads() order.Judgement {
	if gap := c.Limit(); gap != nil {
		return order.Because(order.Unknown, gap.Reason, gap.At)
	}
	return order.Judgement{}
}

// HandsOutUnsynced returns an exported entry point that starts the informer and returns its lister, where nothing waits
// and its callers cannot. It may return nil.
func (c *Cache) HandsOutUnsynced() *world.Frame {
	if c.IsExposed() || c.IsEscaped() || len(c.Waits)+len(c.Presence) > 0 {
		return nil
	}
	for _, entry := range c.ReturnedBy {
		if entry.IsPublic() && c.StartsOnlyIn(entry) {
			return entry
		}
	}
	return nil
}

func (c *Cache) promise() order.Promise {
	// A manager runs its tasks behind a wait of its own, which is a call.
	waits := slices.Concat(c.Syncs.Of(world.WaitSync), c.Presence, c.Waits.Where(func(s *world.Step) bool { return s.Kind == world.Call && s.Factory != nil }))
	return order.Promise{Waits: waits, Tests: c.Syncs.Of(world.TestSync), Starts: c.Starts, Begun: c.isBegun}
}

// A judge adds what is particular to informers to the order that their waits give.
type judge struct {
	*Cache
	ready     *order.Readiness
	waitPaths func() []*world.Path
	probe     func() *world.Step
	source    func() []*world.Path
	starts    func() []*world.Path
	// rivals holds, for each read, the order that the waits for the other informers give which it may be of.
	rivals map[*world.Step]*order.Order
}

// reconsiderations lists what else can order a use that no wait comes before, and then what can hide an order.
var reconsiderations = []func(*judge, *world.Path) (order.Judgement, bool){
	(*judge).forTests, (*judge).ownEvents, (*judge).lockedOut, (*judge).probed,
	(*judge).cutShort, (*judge).handedOn, (*judge).startedUnseen, (*judge).otherMode, (*judge).oneOfSeveral,
	(*judge).hinted, (*judge).heldAtSource, (*judge).calledUnseen,
}

func (c *Cache) judge(promise order.Promise, steps world.Steps) []order.Use {
	j := &judge{Cache: c, ready: c.Graph.Readiness(promise)}
	return j.reconsider(steps, reconsiderations...)
}

func (j *judge) reconsider(steps world.Steps, reconsiderations ...func(*judge, *world.Path) (order.Judgement, bool)) []order.Use {
	j.waitPaths = sync.OnceValue(func() []*world.Path { return j.Graph.Paths(j.heededWaits()) })
	j.starts = sync.OnceValue(func() []*world.Path { return j.Graph.Paths(j.Starts) })
	j.probe, j.source = sync.OnceValue(j.findProbe), sync.OnceValue(j.findSources)
	j.rivals = map[*world.Step]*order.Order{}
	uses := j.ready.Uses(steps)
	for i, use := range uses {
		for _, reconsider := range reconsiderations {
			if uses[i].Verdict == order.Ordered {
				break
			}
			if why, ok := reconsider(j, use.Path); ok && why.Verdict < uses[i].Verdict {
				uses[i].Judgement = why
			}
		}
	}
	return uses
}

// heededWaits lists the steps at which the program acts on one of the promise's waits and tests.
func (j *judge) heededWaits() world.Steps {
	waits := slices.Clone(j.ready.Waits)
	for _, test := range j.ready.Tests {
		waits = append(waits, heeded(test)...)
	}
	return waits
}

func (j *judge) forTests(use *world.Path) (order.Judgement, bool) {
	return order.Because(order.Ordered, "only tests can call "+use.Scope.Func.ShortName()), use.IsForTests()
}

// ownEvents finds a read that only the informer's own events lead to. An object is in the store before its event.
func (j *judge) ownEvents(use *world.Path) (order.Judgement, bool) {
	if handler := HandlerOf(use); handler != nil && handler.Informer.MayBe(j.Informer) {
		return order.Because(order.Ordered, "its own event handler reads it, and is called once each object is in the cache", handler.Added), true
	}
	if use.Step.Kind != world.Get || !j.isWokenByOwnEvents(use) {
		return order.Judgement{}, false
	}
	key := flow.KeyOf(use.Step)
	return order.Because(order.Ordered, "a worker gets the key that the informer's own event has handed it", j.Handlers[0].Added),
		key.Arrives || len(key.Constants) == 0
}

// lockedOut finds a use that holds a lock which is held from the informer's creation, or from the use's launch, until a wait
// has ended.
func (j *judge) lockedOut(use *world.Path) (order.Judgement, bool) {
	origin := j.Origin()
	for _, wait := range j.Waits {
		for _, lock := range world.HeldAt(wait) {
			holds := func(s *world.Step) bool {
				return world.HeldAt(s).Any(func(held *world.Step) bool { return held.Object == lock.Object })
			}
			makes := func(s *world.Step) bool {
				begins := s == use.Goroutine() || s.Reaches(func(made *world.Step) bool { return made == origin })
				return begins && s.Precedes(wait) && holds(s)
			}
			if use.Local().Any(holds) && wait.Frame.Steps.Any(makes) {
				return order.Because(order.Ordered, wait.Func().ShortName()+" waits for it under a lock that the use needs", wait), true
			}
		}
	}
	return order.Judgement{}, false
}

// Limit returns the limit on size that has hidden some of what the program does to the informer, or nil.
func (c *Cache) Limit() *world.Gap {
	if c.Gap == nil && c.Factory != nil {
		return c.Factory.Gap
	}
	return c.Gap
}

func (j *judge) cutShort(*world.Path) (order.Judgement, bool) {
	if gap := j.Limit(); gap != nil {
		return order.Because(order.Unknown, gap.Reason, gap.At), true
	}
	return order.Judgement{}, false
}

// handedOn finds that unseen code can have waited. Code that gets the factory before its Start cannot have.
func (j *judge) handedOn(*world.Path) (order.Judgement, bool) {
	return j.escape(), j.Escaped || j.Factory != nil && j.Factory.EscapedRunning
}

func (c *Cache) escape() order.Judgement {
	at := c.EscapedAt
	if c.Factory != nil {
		at = cmp.Or(at, c.Factory.EscapedAt)
	}
	if at == nil || at.Op().Kind != ir.Call || at.Op().Name == "" {
		return order.Because(order.Unknown, "it is handed to code that is out of sight, which may wait for it; "+
			"if a function there does, declare it under waits in the settings")
	}
	return order.Because(order.Unknown, at.Func().ShortName()+" hands it to "+at.Op().Name+", which is out of sight; "+
		"if that waits for it, declare it under waits in the settings", at)
}

var ownerUnseen = order.Because(order.Unknown, "the code that starts it, and may wait for it, is out of sight; name the main package too")

// startedUnseen finds that the informer's start, and so perhaps its wait, is out of sight.
func (j *judge) startedUnseen(use *world.Path) (order.Judgement, bool) {
	switch {
	case j.StartsOnlyIn(use.Scope) && !j.mayRunAlready(use), j.isForgotten(use):
		return order.Judgement{}, false
	case j.IsEscaped():
		return j.escape(), true
	}
	return ownerUnseen, j.IsExposed() || len(j.Starts) == 0
}

// mayRunAlready reports whether a use of an informer that the package is given comes ahead of its own call of Start. That
// call is then likely to be meant for other informers.
func (c *Cache) mayRunAlready(use *world.Path) bool {
	return c.Given && !use.Has(c.Graph.AfterLaunching(c.Starts).Covers) && HandlerOf(use) == nil
}

// isForgotten reports whether a component stores the informer's HasSynced, and then waits for the others only. Reading
// what one is given is never wrong by itself, but the unused field shows that the component meant to wait.
func (c *Cache) isForgotten(use *world.Path) bool {
	stores := func(wait *world.Step) bool {
		stored, _ := c.StoredSync(wait)
		return stored != nil
	}
	if len(c.Syncs)+len(c.Presence) > 0 || c.IsEscaped() || HandlerOf(use) != nil || !c.Graph.Steps(world.WaitSync).Any(stores) {
		return false
	}
	wait := c.IncompleteWait(use)
	return wait != nil && stores(wait)
}

// otherMode finds a use on a branch on which the informer is not started at all.
func (j *judge) otherMode(use *world.Path) (order.Judgement, bool) {
	together := func(start *world.Path) bool { return !order.Exclusive(start, use) }
	return order.Because(order.Unknown, "it is started on another branch than this use, which may then read something else", j.Starts...),
		len(j.Starts) > 0 && !slices.ContainsFunc(j.starts(), together)
}

// oneOfSeveral finds a read that picks its informer at run time, where the way to it waits for another of those on offer.
func (j *judge) oneOfSeveral(use *world.Path) (order.Judgement, bool) {
	if j.rivals[use.Step] == nil {
		var waits world.Steps
		for _, read := range use.Step.Siblings().Of(use.Step.Kind) {
			if other := read.Informer; other != nil && other != j.Informer {
				waits = append(waits, other.Steps.Of(world.WaitSync, world.TestSync)...)
			}
		}
		j.rivals[use.Step] = j.Graph.After(waits)
	}
	return order.Because(order.Unknown, use.Step.Func().ShortName()+" picks one of several informers at run time, and may only ever pick "+
		"one that has been waited for", use.Step), use.Has(j.rivals[use.Step].Covers)
}

func (j *judge) hinted(use *world.Path) (order.Judgement, bool) { return j.ready.Hinted(use) }

// calledUnseen finds a use that unseen code calls, while another scope gives that code a way to wait.
func (j *judge) calledUnseen(use *world.Path) (order.Judgement, bool) {
	if j.StartsOnlyIn(use.Scope) {
		return order.Judgement{}, false
	}
	for _, wait := range j.waitPaths() {
		if wait.Scope != use.Scope && (wait.Launch == nil || j.goesOn(wait)) {
			return order.Because(order.Unknown, "code that is out of sight calls "+use.Scope.Title()+", and may do so only after the wait in "+
				wait.Step.Func().ShortName()+"; name the main package too, or declare the caller under launchers in the settings", wait.Step), true
		}
	}
	return order.Judgement{}, false
}
