package repair

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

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
	failure, fails := d.failure(at, "caches did not sync")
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

// failure returns the statement with which a function gives up. One that has results but no error can only panic.
func (d *draft) failure(at spot, message string) (string, bool) {
	_, signature := d.functionOf(at.beside)
	switch {
	case signature.Results().Len() == 0:
		return "return", true
	case !returnsError(signature):
		return `panic("` + message + `")`, true
	}
	_, hasErrors := d.importOf("errors", at.scope)
	if format, ok := d.importOf("fmt", at.scope); ok && !hasErrors {
		return d.returning(at, format+`Errorf("`+message+`")`)
	}
	errors, imported := d.qualifier("errors", at.scope)
	text, ok := d.returning(at, errors+`New("`+message+`")`)
	return text, ok && imported
}

func returnsError(signature *types.Signature) bool {
	results := signature.Results()
	return results.Len() > 0 && isError(results.At(results.Len()-1).Type())
}

// returning returns the statement that returns an error, and zero for the function's other results.
func (d *draft) returning(at spot, err string) (string, bool) {
	_, signature := d.functionOf(at.beside)
	var results []string
	for i := range signature.Results().Len() - 1 {
		zero, ok := d.zero(signature.Results().At(i).Type(), at.scope)
		if !ok {
			return "", false
		}
		results = append(results, zero)
	}
	return "return " + strings.Join(append(results, err), ", "), true
}

func (s *source) zero(t types.Type, pos token.Pos) (string, bool) {
	visible := true
	name := types.TypeString(t, func(pkg *types.Package) string {
		qualifier, ok := s.importOf(pkg.Path(), pos)
		visible = visible && (ok || pkg == s.pkg)
		return strings.TrimSuffix(qualifier, ".")
	})
	// A variable may hide the name of the type.
	_, hidden := s.lookup(name, pos).(*types.Var)
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return "*new(" + name + ")", !hidden
	}
	switch t := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return name + "{}", visible && !hidden
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return "false", true
		case t.Info()&types.IsString != 0:
			return `""`, true
		case t.Info()&types.IsNumeric != 0:
			return "0", true
		}
	}
	return "nil", true
}
