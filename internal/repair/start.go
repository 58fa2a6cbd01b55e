package repair

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
)

// requestComment explains a call that is there only to request an informer.
const requestComment = " // Start runs only the informers that were requested before it."

// RequestFirst asks for an informer ahead of the statement at Start.
type RequestFirst struct {
	Start    check.Position
	Informer Informer
}

func (r RequestFirst) write(d *draft) bool {
	start, ok := d.statementAt(r.Start)
	if !ok {
		return false
	}
	at := d.before(start)
	var accessors []term
	for _, t := range d.termsFor(r.Informer, at.scope) {
		if shapeOf(t.typ) == known.Accessor {
			accessors = append(accessors, t)
		}
	}
	synced, ok := shortest(accessors, syncedFunc)
	request := strings.TrimSuffix(synced, "."+known.SyncedMethod)
	d.insert(at.pos, d.indented(at, request+requestComment))
	d.title("call ", request, " before Start")
	return ok
}

// StartAgain calls the Start of an informer's factory once more, which runs only what is new. The call follows the
// statement that holds After in the block of Beside.
type StartAgain struct {
	Informer      Informer
	After, Beside check.Position
	// Limit and Starts are as for MoveStart and InsertWait.
	Limit  check.Position
	Starts []check.Position
}

func (r StartAgain) write(d *draft) bool {
	beside, ok := d.statementAt(r.Beside)
	if !ok {
		return false
	}
	after, ok := d.peerAt(r.After, beside)
	if !ok || !d.endsBefore(after, r.Limit) {
		return false
	}
	at := d.after(after)
	stop, ok := d.stopChannel(at.scope, r.Starts)
	factories := d.subjectsOf(r.Informer.FactoryCalls)
	for _, t := range d.candidatesAt(factories, at.scope) {
		isOurs := slices.ContainsFunc(factories, func(e ast.Expr) bool { return d.identify(e) == t.identity })
		if ok && isOurs && shapeOf(t.typ) == known.Factory {
			d.insert(at.pos, d.indented(at, t.text+"."+known.StartMethod+"("+stop+")"))
			d.title("call Start again", "", "")
			return true
		}
	}
	return false
}

// OutliveTimeout gives the call at Start the parent of the context that is made with a timeout at Timeout.
type OutliveTimeout struct{ Start, Timeout check.Position }

func (r OutliveTimeout) write(d *draft) bool {
	start, timeout := d.callAt(r.Start), d.callAt(r.Timeout)
	if start == nil || timeout == nil || len(start.Args) != 1 || len(timeout.Args) == 0 || !isContext(d.TypeOf(timeout.Args[0])) {
		return false
	}
	limited := start.Args[0]
	if done, ok := limited.(*ast.CallExpr); ok && d.methodOf(done) != nil {
		limited = d.methodOf(done).X
	}
	parent, ok := d.repeatAt(timeout.Args[0], limited.Pos())
	d.replace(limited.Pos(), limited.End(), parent.text)
	d.title("start with ", parent.text, "")
	return ok && d.identify(limited) == d.identify(timeout) && parent.text != d.textOf(limited)
}
