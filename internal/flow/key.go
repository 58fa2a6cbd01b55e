package flow

import (
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// maxKeyDepth bounds the calls through which a key is traced.
const maxKeyDepth = 4

// A Key tells where the last argument of some lookups comes from.
type Key struct {
	// Constants holds the checksums of the constants that are passed as the key.
	Constants map[int64]bool
	// Arrives tells that it can be taken from a request, an item or a list.
	Arrives bool
	seen    map[*world.Step]bool
}

// KeyOf traces the key of lookups back through their callers.
func KeyOf(lookups ...*world.Step) *Key {
	k := &Key{Constants: map[int64]bool{}, seen: map[*world.Step]bool{}}
	for _, lookup := range lookups {
		if args := lookup.Op().Args; len(args) > 1 {
			k.follow(lookup, args[len(args)-1], 0)
		}
	}
	return k
}

func (k *Key) follow(at *world.Step, key ir.Ref, depth int) {
	if key == ir.None || k.seen[at] {
		return
	}
	k.seen[at] = true
	fn := at.Func()
	if op := &fn.Ops[key]; op.Kind == ir.Const {
		k.Constants[op.Number] = true
	}
	fn.Sources([]ir.Ref{key}, func(ref ir.Ref) bool {
		op := &fn.Ops[ref]
		switch {
		case op.Kind == ir.Element && op.Args[0] != ir.None && fn.Ops[op.Args[0]].Kind == ir.Call,
			op.Kind == ir.Element && fn.InLoop(ref), op.Kind == ir.Receive, at.Frame.At(ref).Any(world.Is(world.Dequeue)):
			k.Arrives = true
		case op.Kind == ir.Param && op.Number < int64(fn.Params) && (op.Number > 0 || fn.Receiver == "") && depth < maxKeyDepth:
			for _, caller := range at.Frame.Callers {
				k.Arrives = k.Arrives || caller.IsOnDemand() && caller.Via != world.Direct
				if caller.Via == world.Direct && !caller.Outside() && op.Class == ir.Text {
					k.follow(caller, caller.Argument(op.Number), depth+1)
				}
			}
		}
		return !k.Arrives
	})
}
