package flow

import (
	"encoding/binary"
	"maps"
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/world"
)

// An entryKey names a callee with its tainted parameters.
type entryKey struct {
	frame *world.Frame
	seeds string
}

// An Archive lets the traces of one world share the callees that they have been through. Most reads of a thing lead into
// the same few.
type Archive struct {
	entries map[archiveKey]*contrast
	// size counts the operations of the entries.
	size int
}

type archiveKey struct {
	entryKey
	depth int
	about *world.Informer
}

// maxArchived bounds the size of an Archive, which starts anew when it is full.
const maxArchived = 500_000

func (a *Archive) add(key archiveKey, c *contrast) {
	if a.size += len(c.values); a.entries == nil || a.size > maxArchived {
		a.entries, a.size = map[archiveKey]*contrast{}, len(c.values)
	}
	a.entries[key] = c
}

// enter contrasts a callee, or returns nil if nothing that it is given is tainted or a limit is reached.
func (c *contrast) enter(callee *world.Frame, bound map[ir.Ref]ir.Ref) *contrast {
	seeds := map[ir.Ref]Value{}
	for param, operand := range bound {
		if c.tainted(operand) {
			seeds[param] = c.values[operand]
		}
	}
	if len(seeds) == 0 {
		return nil
	}
	var spelled []byte
	for _, param := range slices.Sorted(maps.Keys(seeds)) {
		spelled = seeds[param].appendKey(binary.AppendUvarint(spelled, uint64(param)))
	}
	key := entryKey{callee, string(spelled)}
	if done, ok := c.entries[key]; ok || c.depth >= maxCallDepth || c.work > maxWork {
		return done
	}
	archived := archiveKey{key, c.depth, c.about}
	done := c.archive.entries[archived]
	if done == nil {
		c.entries[key] = nil // the answer for a recursive call
		if done = c.Tracer.contrast(callee, ir.None, seeds, c.depth+1); c.work <= maxWork {
			c.archive.add(archived, done)
		}
	}
	c.entries[key] = done
	return done
}
