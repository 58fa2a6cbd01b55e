// The launcher returns a number that its goroutine has yet to set.
package wrong

import "sync/atomic"

type booth struct{ line atomic.Int64 }

func (b *booth) connect(assign func() int64) { b.line.Store(assign()) }

func Open(assign func() int64) int64 {
	b := &booth{}
	go b.connect(assign)
	return b.line.Load() // want `Open.*booth.line.*connect.*\(early-reader\)`
}
