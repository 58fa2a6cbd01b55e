package informersync

import (
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// maxKeyDepth bounds the calls through which a key is traced.
const maxKeyDepth = 4

// keyVaries reports whether a Get serves any object that is asked for, and not one that the program counts on.
func (c *cache) keyVaries(get *world.Step) bool {
	k := &keyTrace{names: map[int64]bool{}, seen: map[*world.Step]bool{}}
	for _, read := range c.Reads {
		if args := read.Op().Args; read.Op() == get.Op() && len(args) > 1 {
			k.follow(read, args[len(args)-1], 0)
		}
	}
	return k.arrives || len(k.names) > 1
}

// A keyTrace gathers where a key comes from.
type keyTrace struct {
	// names holds the constants that are passed as the key.
	names map[int64]bool
	// arrives tells that it can be taken from a request, an item or a list.
	arrives bool
	seen    map[*world.Step]bool
}

func (k *keyTrace) follow(at *world.Step, key ir.Ref, depth int) {
	if key == ir.None || k.seen[at] {
		return
	}
	k.seen[at] = true
	fn := at.Func()
	if op := &fn.Ops[key]; op.Kind == ir.Const {
		k.names[op.Number] = true
	}
	fn.Sources([]ir.Ref{key}, func(ref ir.Ref) bool {
		op := &fn.Ops[ref]
		switch {
		case op.Kind == ir.Element && op.Args[0] != ir.None && fn.Ops[op.Args[0]].Kind == ir.Call,
			op.Kind == ir.Element && fn.InLoop(ref), op.Kind == ir.Receive, at.Frame.At(ref).Any(world.Is(world.Dequeue)):
			k.arrives = true
		case op.Kind == ir.Param && op.Number < int64(fn.Params) && (op.Number > 0 || fn.Receiver == "") && depth < maxKeyDepth:
			for _, caller := range at.Frame.Callers {
				k.arrives = k.arrives || caller.IsOnDemand() && caller.Via != world.Direct
				if caller.Via == world.Direct && !caller.Outside() && op.Class == ir.Text {
					k.follow(caller, caller.Argument(op.Number), depth+1)
				}
			}
		}
		return !k.arrives
	})
}
