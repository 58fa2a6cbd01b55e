package report

import (
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/repair"
)

// fix returns the edits that put all of a cause right, or nil. Half a fix would leave the finding standing.
func (c cause) fix(w *order.Graph, editor *repair.Editor) *check.Fix {
	var all repair.AllOf
	for _, f := range c {
		if f.Repair == nil || w.Spent(f.at) {
			return nil
		}
		next := f.Repair(f.at)
		if next == nil || !editor.CanWrite(next) {
			return nil
		}
		all = append(all, next)
	}
	return editor.Fix(all)
}
