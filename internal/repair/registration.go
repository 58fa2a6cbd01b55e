package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
)

// A Registration is the result of the call at Added, which adds an event handler. It is given a variable if the program
// drops it, and a field if another method waits.
type Registration struct {
	Added check.Position
	// Name tells it from the package's other registrations, as "Pod" or "Pod2" does.
	Name string
}

func (r Registration) spell(d *draft, pos token.Pos, want types.Type) (string, bool) {
	call := d.callAt(r.Added)
	if call == nil {
		return "", false
	}
	results, ok := d.TypeOf(call).(*types.Tuple)
	st, alone := d.statementOf(call)
	if !ok || results.Len() != 2 || !alone {
		return "", false
	}
	name := unexported(r.Name) + "Handler"
	if !token.IsIdentifier(name) || d.isNameUsed(name, d.bodyOf(call)) || !d.keepRegistration(st, call, name) {
		return "", false
	}
	kept := []term{{text: name, typ: results.At(0).Type()}}
	if st.End() <= pos && d.reaches(st.Stmt, pos) {
		return shortest(kept, want)
	}
	synced, ok := shortest(kept, syncedFunc)
	if !ok || !types.AssignableTo(syncedFunc, want) || !d.isSureBefore(definition{st.Stmt, call}, pos) {
		return "", false
	}
	return d.keepInField(d.after(st), name+"Synced", synced, pos)
}

func (s *source) isNameUsed(name string, within ast.Node) bool {
	for node := range ast.Preorder(within) {
		if ident, ok := node.(*ast.Ident); ok && ident.Name == name {
			return true
		}
	}
	return false
}

// keepRegistration turns a statement that drops the registration into one that declares it.
func (d *draft) keepRegistration(st statement, call *ast.CallExpr, name string) bool {
	switch stmt := st.Stmt.(type) {
	case *ast.ExprStmt:
		return stmt.X == call && d.keepDropped(st, name)
	case *ast.AssignStmt:
		err, ok := d.errorOf(stmt, call)
		if ok && d.mayDeclare(err, st) {
			d.replace(stmt.Pos(), call.Pos(), name+", "+err.Name+" := ")
			return true
		}
	case *ast.IfStmt:
		init, _ := stmt.Init.(*ast.AssignStmt)
		if err, ok := d.errorOf(init, call); ok {
			return d.keepTested(st, call, name, err)
		}
	}
	return false
}

// errorOf returns the name that an assignment gives the error of the call, if it drops the registration.
func (s *source) errorOf(assignment *ast.AssignStmt, call *ast.CallExpr) (*ast.Ident, bool) {
	if assignment == nil || assignment.Rhs[0] != call || s.textOf(assignment.Lhs[0]) != "_" {
		return nil, false
	}
	err, ok := assignment.Lhs[1].(*ast.Ident)
	return err, ok
}

// keepDropped handles a call that stands alone. Its error is returned where the function has one to return.
func (d *draft) keepDropped(st statement, name string) bool {
	_, signature := d.functionOf(st.Stmt)
	returned, ok := d.returning(d.after(st), "err")
	if !ok || !returnsError(signature) || !d.mayDeclare(ast.NewIdent("err"), st) {
		d.insert(st.Pos(), name+", _ := ")
		return true
	}
	d.insert(st.Pos(), name+", err := ")
	d.insert(d.after(st).pos, d.indented(d.after(st), "if err != nil {\n\t"+returned+"\n}"))
	return true
}

// keepTested takes the call out of the header of an if statement, with a new name for its error if the old would clash.
func (d *draft) keepTested(st statement, call *ast.CallExpr, name string, err *ast.Ident) bool {
	test, errName := st.Stmt.(*ast.IfStmt), err.Name
	if !d.mayDeclare(err, st) {
		if errName = name + "Err"; d.Defs[err] == nil {
			return false
		}
		for node := range ast.Preorder(test) {
			if use, ok := node.(*ast.Ident); ok && d.Uses[use] == d.Defs[err] {
				d.replace(use.Pos(), use.End(), errName)
			}
		}
	}
	d.replace(test.Pos(), call.Pos(), name+", "+errName+" := ")
	d.replace(call.End(), test.Cond.Pos(), "\n"+d.indentOf(test.Pos())+"if ")
	return true
}

// mayDeclare reports whether a statement can set an error with ":=" in its block, and change nothing for later ones.
func (s *source) mayDeclare(err *ast.Ident, st statement) bool {
	scope := s.scopeAt(s.before(st).scope)
	if own := scope.Lookup(err.Name); own != nil {
		return isError(own.Type()) && (own.Pos() < st.End() || s.isDeclaredWithOthers(own))
	}
	outer := s.lookup(err.Name, st.Pos())
	for node := range ast.Preorder(st.list()) {
		if use, ok := node.(*ast.Ident); ok && outer != nil && use.Pos() > st.End() && s.Uses[use] == outer {
			return false
		}
	}
	return true
}

// isDeclaredWithOthers reports whether a variable's ":=" would still declare something without it.
func (s *source) isDeclaredWithOthers(v types.Object) bool {
	name, _ := s.root.FindByPos(v.Pos(), v.Pos()+1)
	assignment, ok := name.Parent().Node().(*ast.AssignStmt)
	return ok && slices.ContainsFunc(assignment.Lhs, func(target ast.Expr) bool {
		other := s.Defs[target.(*ast.Ident)]
		return other != nil && other != v && other.Name() != "_"
	})
}

// keepInField stores a HasSynced in a new field of a struct that is pointed to both here and at a position.
func (d *draft) keepInField(here spot, name, synced string, pos token.Pos) (string, bool) {
	for _, there := range d.variablesAt(pos) {
		named := known.Named(there.typ)
		_, isPointer := there.typ.(*types.Pointer)
		if there.Kind() != types.RecvVar || !isPointer || structOf(named) == nil {
			continue
		}
		owners := slices.DeleteFunc(d.variablesAt(here.scope), func(v variable) bool { return v.IsField() || !types.Identical(v.typ, there.typ) })
		if len(owners) == 1 && d.declareField(there.term, name, nil) {
			d.insert(here.pos, d.indented(here, owners[0].text+"."+name+" = "+synced))
			return there.text + "." + name, true
		}
	}
	return "", false
}
