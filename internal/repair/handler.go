package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
)

// MoveHandler moves the statement at Added, which adds an event handler to Informer, below a wait. That is in the same
// function, or in a method of the struct that the handler belongs to.
type MoveHandler struct {
	Added, Wait check.Position
	Informer    Informer
	// IsOnlyRequest tells that nothing but this statement asks for the informer before it is started.
	IsOnlyRequest bool
}

func (r MoveHandler) write(d *draft) bool {
	call := d.callAt(r.Added)
	added, ok := d.statementAt(r.Added)
	wait, alone := d.statementAt(r.Wait)
	if call == nil || !ok || !alone || !isOnlyAWait(wait.Stmt) || d.methodOf(call) == nil || !d.keepsNothing(added.Stmt, call) {
		return false
	}
	isUnconditional := added.list() == d.bodyOf(call) && wait.list() == d.bodyOf(wait.Stmt)
	if added.list() != wait.list() && !isUnconditional || d.fileAt(added.Pos()) != d.fileAt(wait.Pos()) {
		return false
	}
	to, informer := d.after(wait), d.methodOf(call).X
	spelled, ok := shortest(d.termsFor(r.Informer, to.scope), d.TypeOf(informer))
	if !ok {
		return false
	}
	text, ok := d.transplant(added.Stmt, to, map[ast.Node]string{informer: spelled})
	if !ok || !d.claim(added.Stmt, to) {
		return false
	}
	first, end, gap := d.aboveComments(added), d.nextLine(added.End()), ""
	if strings.Contains(text, "\n") {
		gap = "\n"
	}
	d.insert(to.pos, gap+d.between(first, added.Pos())+text+d.between(added.End(), end))
	d.title("add the handler after the wait", "", "")
	if d.viewCalled(informer) != nil && (r.IsOnlyRequest || !d.staysUsed(informer)) {
		d.replace(first, end, d.indented(d.before(added), d.textOf(informer)+requestComment))
		return true
	}
	first, end = d.withSpareBlankLine(first, end)
	d.replace(first, end, "")
	return !r.IsOnlyRequest && d.staysUsed(informer)
}

// keepsNothing reports whether a statement drops the registration, and is done with the error when it ends.
func (s *source) keepsNothing(stmt ast.Stmt, call *ast.CallExpr) bool {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		err, ok := s.errorOf(stmt, call)
		return ok && err.Name == "_"
	case *ast.IfStmt:
		init, _ := stmt.Init.(*ast.AssignStmt)
		err, ok := s.errorOf(init, call)
		return ok && (init.Tok == token.DEFINE || s.staysUsed(err))
	}
	return isJust(stmt, call)
}

// staysUsed reports whether the local variables in an expression are read by a statement that adds no handler, so that
// they are still used when all those have moved.
func (s *source) staysUsed(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		name, _ := node.(*ast.Ident)
		if v, ok := s.Uses[name].(*types.Var); ok && v.Kind() == types.LocalVar && !s.isReadElsewhere(v, s.bodyOf(e)) {
			return false
		}
	}
	return true
}

func (s *source) isReadElsewhere(v *types.Var, body *ast.BlockStmt) bool {
	for cursor := range s.cursorOf(body).Preorder((*ast.Ident)(nil)) {
		name := cursor.Node().(*ast.Ident)
		if kind, _ := cursor.ParentEdge(); s.Uses[name] != v || kind == edge.AssignStmt_Lhs {
			continue
		}
		if !slices.ContainsFunc(statementsAround(cursor), s.addsHandler) {
			return true
		}
	}
	return false
}

func (s *source) addsHandler(st statement) bool {
	return s.callsMethod(st.Stmt, func(receiver known.Shape, name string) bool {
		return known.EffectOf(receiver, name).Action == known.AddHandler
	})
}

// transplant returns the text of a statement as it must read at a spot, with some of its nodes replaced.
func (d *draft) transplant(stmt ast.Stmt, to spot, replaced map[ast.Node]string) (string, bool) {
	var text strings.Builder
	copied, fits := stmt.Pos(), true
	put := func(pos, end token.Pos, with string) {
		text.WriteString(d.between(copied, pos) + with)
		copied = end
	}
	var ownError types.Object
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		if with, ok := replaced[node]; ok {
			put(node.Pos(), node.End(), with)
			return false
		}
		switch node := node.(type) {
		case *ast.AssignStmt:
			if test, ok := stmt.(*ast.IfStmt); ok && test.Init == node {
				ownError = d.ObjectOf(node.Lhs[1].(*ast.Ident))
				put(node.TokPos, node.Rhs[0].Pos(), ":= ")
				ast.Inspect(node.Rhs[0], visit)
				return false
			}
		case *ast.ReturnStmt:
			if d.bodyOf(node) == d.bodyOf(stmt) && d.bodyOf(stmt) != d.bodyOf(to.beside) {
				head, ok := d.returnHead(node, to)
				if fits = fits && ok; ok {
					last := node.Results[len(node.Results)-1]
					put(node.Pos(), last.Pos(), head)
					ast.Inspect(last, visit)
				}
				return false
			}
		case *ast.Ident:
			if object := d.Uses[node]; object != nil && object != ownError && object.Parent() != nil && !holds(stmt, object.Pos()) {
				name, ok := d.nameAt(node, stmt, to.scope)
				put(node.Pos(), node.End(), name)
				fits = fits && ok
			}
		case *ast.SelectorExpr:
			ast.Inspect(node.X, visit)
			return false
		}
		return true
	}
	ast.Inspect(stmt, visit)
	put(stmt.End(), stmt.End(), "")
	return text.String(), fits
}

// returnHead returns what precedes the error when another function's return of one is written at a spot.
func (d *draft) returnHead(ret *ast.ReturnStmt, to spot) (string, bool) {
	_, from := d.functionOf(ret)
	_, signature := d.functionOf(to.beside)
	if !returnsError(from) || !returnsError(signature) || len(ret.Results) != from.Results().Len() {
		return "", false
	}
	return d.returning(to, "")
}

// nameAt returns what a statement's name is called at another position: the same, or the receiver if it has that type.
func (s *source) nameAt(name *ast.Ident, stmt ast.Stmt, pos token.Pos) (string, bool) {
	if s.namesTheSame(name, pos) {
		return name.Name, true
	}
	for _, v := range s.variablesAt(pos) {
		if v.Kind() == types.RecvVar && types.Identical(v.typ, s.TypeOf(name)) {
			return v.text, (v.text == name.Name || !s.isNameUsed(v.text, stmt)) && s.staysUsed(name)
		}
	}
	return "", false
}
