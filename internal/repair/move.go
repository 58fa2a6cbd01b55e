package repair

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
)

// DropGo calls a factory's Start, which does not block, without the go statement at Start.
type DropGo struct{ Start check.Position }

func (r DropGo) write(d *draft) bool {
	st, ok := d.statementAt(r.Start)
	launch, isGo := st.Stmt.(*ast.GoStmt)
	if !ok || !isGo {
		return false
	}
	d.replace(launch.Go, launch.Call.Pos(), "")
	d.title("call Start without go", "", "")
	return true
}

// MoveStart moves the statement that starts an informer or a factory below a later one of its block, or above an earlier
// one. A factory's Start loses its go.
type MoveStart struct {
	Start, Past check.Position
	// Limit, if set, is a step that the start must stay ahead of.
	Limit check.Position
}

func (r MoveStart) write(d *draft) bool {
	start, ok := d.statementAt(r.Start)
	call := d.callAt(r.Start)
	if !ok || call == nil || !isJust(start.Stmt, call) {
		return false
	}
	past, ok := d.peerAt(r.Past, start)
	if !ok || !d.endsBefore(past, r.Limit) {
		return false
	}
	from := start.Pos()
	if method := d.methodOf(call); method != nil && d.hasShape(method.X, known.Factory) {
		from = call.Pos()
	}
	if past.Pos() < start.Pos() {
		d.title("start first", "", "")
	} else {
		d.title("move Start below the last request", "", "")
		if d.canLeave(through(start, past)) {
			return false
		}
	}
	return d.move(start, past, from)
}

// endsBefore reports whether a statement is over before a step, if one is given.
func (s *source) endsBefore(st statement, limit check.Position) bool {
	node, ok := s.nodeAt(limit)
	return !ok || st.End() <= node.Node().Pos()
}

// isJust reports whether a statement is one call and nothing else, with or without go.
func isJust(stmt ast.Stmt, call *ast.CallExpr) bool {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		return stmt.X == call
	case *ast.GoStmt:
		return stmt.Call == call
	}
	return false
}

// MoveWait moves the statement of a wait to the far side of another of its block.
type MoveWait struct{ Wait, Past check.Position }

func (r MoveWait) write(d *draft) bool {
	wait, ok := d.statementAt(r.Wait)
	if !ok || !isOnlyAWait(wait.Stmt) {
		return false
	}
	past, ok := d.peerAt(r.Past, wait)
	d.title("move the wait", "", "")
	return ok && d.move(wait, past, wait.Pos())
}

// MoveBehindWait moves a go statement below a later wait of its block.
type MoveBehindWait struct{ Step, Wait check.Position }

func (r MoveBehindWait) write(d *draft) bool {
	wait, ok := d.statementAt(r.Wait)
	if !ok || !isOnlyAWait(wait.Stmt) {
		return false
	}
	moved, ok := d.peerAt(r.Step, wait)
	if !ok || moved.Pos() >= wait.Pos() || !d.isOnly(moved, r.Step) || d.callsMethod(moved.Stmt, requests) {
		return false
	}
	passed := through(moved, wait)
	d.title("launch this after the wait", "", "")
	return !d.canLeave(passed[:len(passed)-1]) && d.move(moved, wait, moved.Pos())
}

func requests(receiver known.Shape, method string) bool {
	action := known.EffectOf(receiver, method).Action
	return action == known.Register || action == known.Pick
}

// isOnly reports whether a statement is that of a step, or a loop with nothing else in it.
func (s *source) isOnly(st statement, step check.Position) bool {
	own, _ := s.statementAt(step)
	if own.Stmt == nil || own.Stmt == st.Stmt {
		return own.Stmt != nil
	}
	body, ok := own.list().(*ast.BlockStmt)
	return ok && len(body.List) == 1 && isLoop(st.Stmt) && body.End() == st.End()
}

// isOnlyAWait reports whether a statement holds nothing that needs the wait, going by its form: a call, a loop over
// its results, or a test of it whose branch handles the failure.
func isOnlyAWait(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		return true
	case *ast.RangeStmt:
		_, ranges := stmt.X.(*ast.CallExpr)
		return ranges
	case *ast.IfStmt:
		not, _ := stmt.Cond.(*ast.UnaryExpr)
		differs, _ := stmt.Cond.(*ast.BinaryExpr)
		return stmt.Else == nil && (not != nil && not.Op == token.NOT || differs != nil && differs.Op == token.NEQ)
	}
	return false
}

// move takes a statement, with its comments, to the far side of another. Its text is kept from a position on.
func (d *draft) move(moved, past statement, from token.Pos) bool {
	var to spot
	var passed []ast.Stmt
	switch {
	case past.Pos() < moved.Pos():
		to, passed = d.before(past), through(past, moved)
		passed = passed[:len(passed)-1]
	case past.Pos() > moved.Pos():
		to, passed = d.after(past), through(moved, past)[1:]
	}
	if len(passed) == 0 || !d.commutes(moved.Stmt, passed) || !d.claim(moved.Stmt, to) {
		return false
	}
	first, end := d.aboveComments(moved), d.nextLine(moved.End())
	d.insert(to.pos, d.between(first, moved.Pos())+d.between(from, end))
	first, end = d.withSpareBlankLine(first, end)
	d.replace(first, end, "")
	return true
}

// withSpareBlankLine widens a range of lines by the blank line that its removal would leave without a purpose.
func (s *source) withSpareBlankLine(first, end token.Pos) (token.Pos, token.Pos) {
	above, below := s.restOfLine(s.lineStart(first-1)), s.restOfLine(end)
	switch {
	case below == "" && (above == "" || strings.HasSuffix(above, "{")):
		return first, s.nextLine(end)
	case above == "" && strings.HasPrefix(below, "}"):
		return s.lineStart(first - 1), end
	}
	return first, end
}
