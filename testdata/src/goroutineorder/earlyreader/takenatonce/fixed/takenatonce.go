// The launcher sets the number before it returns it.
package fixed

import "sync/atomic"

type booth struct{ line atomic.Int64 }

func (b *booth) connect(assign func() int64) { b.line.Store(assign()) }

func Open(assign func() int64) int64 {
	b := &booth{}
	b.connect(assign)
	return b.line.Load()
}
