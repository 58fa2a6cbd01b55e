package repair

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
)

// InsertWait puts a checked wait ahead of the statement at Before, and of the loops around it. With no Before, the wait
// follows the statement at After.
type InsertWait struct {
	Before check.Position
	// After is the last step of the same function that has to run before the wait, if any.
	After check.Position
	// Beside, if set, is a step in the block that the wait belongs in.
	Beside check.Position
	For    Synced
	// Starts are the calls that start the informer. The wait ends with the same channel if it can.
	Starts []check.Position
}

func (r InsertWait) write(d *draft) bool {
	at, ok := r.spot(d.source)
	return ok && d.insertWait(at, r.For, r.Starts)
}

func (r InsertWait) spot(s *source) (spot, bool) {
	earliest := token.NoPos
	after, ok := s.statementAt(r.After)
	if beside, found := s.statementAt(r.Beside); found {
		after, ok = s.peerAt(r.After, beside)
	}
	if after.Stmt != nil {
		if r.Before == (check.Position{}) {
			return s.after(after), ok
		}
		earliest = after.End()
	}
	node, ok := s.nodeAt(r.Before)
	if !ok {
		return spot{}, false
	}
	around := statementsAround(node)
	for len(around) > 1 && isLoop(around[1].Stmt) && around[1].Pos() >= earliest {
		around = around[1:]
	}
	if len(around) == 0 || around[0].Pos() < earliest || !s.beginsLine(around[0].Pos()) {
		return spot{}, false
	}
	return s.before(around[0]), true
}

func isLoop(stmt ast.Stmt) bool {
	switch stmt.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}

func (d *draft) insertWait(at spot, synced Synced, starts []check.Position) bool {
	stop, ok := d.stopChannel(at.scope, starts)
	if !ok {
		return false
	}
	text, spelled := synced.spell(d, at.scope, syncedFunc)
	failure, fails := d.failure(at, notSynced)
	cache, imported := d.qualifier(known.CachePackage, at.scope)
	if !spelled || !fails || !imported {
		return false
	}
	indent := d.indentOf(at.beside.Pos())
	d.edits = append(d.edits, edit{at.pos, at.pos, phrase{
		indent + "if !" + cache + known.WaitFunction + "(" + stop + ", ", text, ") {\n" + indent + "\t" + failure + "\n" + indent + "}\n",
	}})
	d.title("wait for ", text, "")
	return true
}

// WaitForFactory follows a factory's Start with a checked wait for all that it has started, and drops any go.
type WaitForFactory struct{ Start check.Position }

func (r WaitForFactory) write(d *draft) bool {
	start, ok := d.statementAt(r.Start)
	call := d.callAt(r.Start)
	if !ok || call == nil || !isJust(start.Stmt, call) || d.methodOf(call) == nil {
		return false
	}
	at := d.after(d.lastStartInRow(start))
	factory, named := d.repeatAt(d.methodOf(call).X, at.scope)
	stop, stops := d.stopChannel(at.scope, []check.Position{r.Start})
	failure, fails := d.failure(at, notSynced)
	if !named || shapeOf(factory.typ) != known.Factory || !stops || !fails {
		return false
	}
	if start.Pos() < call.Pos() {
		d.replace(start.Pos(), call.Pos(), "")
	}
	wait := factory.text + "." + known.WaitFunction + "(" + stop + ")"
	d.insert(at.pos, d.indented(at, "for _, synced := range "+wait+" {\n\tif !synced {\n\t\t"+failure+"\n\t}\n}"))
	d.title("wait for ", factory.text, "")
	return true
}

// lastStartInRow returns the last of the statements from one on that each start a factory, so that all load together.
func (s *source) lastStartInRow(start statement) statement {
	isStart := func(receiver known.Shape, name string) bool {
		return receiver == known.Factory && name == known.StartMethod
	}
	for next, ok := start.cursor.NextSibling(); ok; next, ok = next.NextSibling() {
		stmt, isCall := next.Node().(*ast.ExprStmt)
		if !isCall || !s.callsMethod(stmt, isStart) || !s.standsAlone(stmt) {
			break
		}
		start = statement{stmt, next}
	}
	return start
}

const notSynced = "caches did not sync"

var stopType = types.NewChan(types.RecvOnly, types.NewStruct(nil, nil))

// stopChannel returns a channel that closes when the program or the call is to end.
func (s *source) stopChannel(pos token.Pos, starts []check.Position) (string, bool) {
	var given []ast.Expr
	for _, at := range starts {
		if start := s.callAt(at); start != nil && len(start.Args) == 1 {
			given = append(given, start.Args[0])
		}
	}
	candidates := s.repeatAll(given, pos)
	variables := s.variablesAt(pos)
	slices.SortStableFunc(variables, func(a, b variable) int { return cmp.Compare(len(a.owner.text), len(b.owner.text)) })
	for _, v := range variables {
		isGiven := slices.ContainsFunc(given, func(e ast.Expr) bool { return s.identify(e) == v.identity })
		if isGiven || isContext(v.typ) || known.SaysStop(v.Name()) {
			candidates = append(candidates, v.term)
		}
	}
	for _, candidate := range candidates {
		if isContext(candidate.typ) {
			return candidate.text + ".Done()", true
		}
		if types.AssignableTo(candidate.typ, stopType) {
			return candidate.text, true
		}
	}
	return "", false
}
