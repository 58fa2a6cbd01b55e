package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/known"
)

// A term is an expression that can be written at some place, and has no effect there.
type term struct {
	text     string
	typ      types.Type
	identity identity
}

// method returns the term's method of a name, or nil.
func (t term) method(name string) *types.Signature {
	object, _, _ := types.LookupFieldOrMethod(t.typ, true, nil, name)
	if method, ok := object.(*types.Func); ok {
		return method.Signature()
	}
	return nil
}

// call returns the result of a method that takes nothing and returns one thing.
func (t term) call(name string) (term, bool) {
	method := t.method(name)
	if method == nil || method.Params().Len() > 0 || method.Results().Len() != 1 {
		return term{}, false
	}
	return term{t.text + "." + name + "()", method.Results().At(0).Type(), t.identity + identity("."+name+"()")}, true
}

// A variable is a local one, or a field that can be reached from one.
type variable struct {
	term
	*types.Var
	// owner is the term whose field this is.
	owner term
}

// maxFields bounds the selectors in a variable, as in "c.listers.pods".
const maxFields = 2

// variablesAt lists the variables that surely have their values at a position, the innermost first.
func (s *source) variablesAt(pos token.Pos) (all []variable) {
	var locals []*types.Var
	for scope := s.scopeAt(pos); scope != s.pkg.Scope(); scope = scope.Parent() {
		for _, name := range scope.Names() {
			if v, ok := scope.Lookup(name).(*types.Var); ok && s.lookup(name, pos) == v && s.isSettled(v, pos) {
				locals = append(locals, v)
			}
		}
	}
	for _, v := range locals {
		local := variable{term: term{v.Name(), v.Type(), s.identifyVariable(v, maxDefinitions)}, Var: v}
		all = append(all, local)
		// Identities do not tell two values of a struct type apart.
		isTwin := func(other *types.Var) bool { return other != v && known.Named(other.Type()) == known.Named(v.Type()) }
		if !slices.ContainsFunc(locals, isTwin) {
			all = append(all, s.fieldsOf(local.term, pos, maxFields)...)
		}
	}
	return all
}

func (s *source) fieldsOf(owner term, pos token.Pos, depth int) (all []variable) {
	fields, named := structOf(owner.typ), known.Named(owner.typ)
	if fields == nil || named == nil || named.Obj().Pkg() != s.pkg || depth == 0 {
		return nil
	}
	for field := range fields.Fields() {
		_, isValue := field.Type().Underlying().(*types.Struct)
		if isValue || s.isSet(field.Origin(), named.Obj(), pos) {
			next := term{owner.text + "." + field.Name(), field.Type(), s.identifyVariable(field.Origin(), maxDefinitions)}
			all = append(append(all, variable{next, field.Origin(), owner}), s.fieldsOf(next, pos, depth-1)...)
		}
	}
	return all
}

// isSettled reports whether a local variable has got its last value by a position, on every way there.
func (s *source) isSettled(v *types.Var, pos token.Pos) bool {
	assigned := s.assigned[v]
	if slices.ContainsFunc(assigned, func(d definition) bool { return d.at.Pos() >= pos }) {
		return false
	}
	isGiven := v.Kind() == types.ParamVar || v.Kind() == types.RecvVar
	return isGiven || len(assigned) > 1 || len(assigned) == 1 && s.reaches(assigned[0].at, pos)
}

// reaches reports whether a node of a function runs on every way to a later position in it.
func (s *source) reaches(node ast.Node, pos token.Pos) bool {
	around := statementsAround(s.cursorOf(node))
	return len(around) > 0 && node.Pos() < pos && around[0].list().Pos() <= pos && pos <= around[0].list().End()
}

// isSet reports whether a field has one value, which every value of its struct has got by a position.
func (s *source) isSet(field *types.Var, owner *types.TypeName, pos token.Pos) bool {
	if len(s.assigned[field]) != 1 || s.assigned[field][0].value == nil {
		return false
	}
	at := s.assigned[field][0].at
	if _, ok := at.(*ast.AssignStmt); !ok {
		return len(slices.DeleteFunc(slices.Clone(s.made[owner]), s.isAssertion)) == 1
	}
	body := s.bodyOf(at)
	if holds(body, pos) {
		return s.reaches(at, pos)
	}
	return s.cursorOf(at).Parent().Node() == body
}

// isAssertion reports whether a value is made only to have its type checked, as in "var _ I = &T{}".
func (s *source) isAssertion(value ast.Expr) bool {
	for cursor := range s.cursorOf(value).Enclosing((*ast.ValueSpec)(nil)) {
		return cursor.Node().(*ast.ValueSpec).Names[0].Name == "_"
	}
	return false
}

// repeatAt returns an expression as a term at another position, if it would mean the same there.
func (s *source) repeatAt(e ast.Expr, pos token.Pos) (term, bool) {
	text := s.textOf(e)
	return term{text, s.TypeOf(e), s.identify(e)}, !strings.Contains(text, "\n") && s.meansTheSame(e, pos)
}

func (s *source) meansTheSame(e ast.Expr, pos token.Pos) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return true
	case *ast.Ident:
		return s.namesTheSame(e, pos)
	case *ast.SelectorExpr:
		return s.meansTheSame(e.X, pos) && !s.isSetBetween(variableOf(s.Info, e), e.Pos(), pos)
	case *ast.CallExpr:
		differs := func(argument ast.Expr) bool { return !s.meansTheSame(argument, pos) }
		method := s.methodOf(e)
		isGetter := method != nil && !known.SaysMaker(method.Sel.Name) || len(e.Args) == 0 && isContext(s.TypeOf(e))
		return isGetter && s.meansTheSame(e.Fun, pos) && !slices.ContainsFunc(e.Args, differs)
	}
	return false
}

func (s *source) namesTheSame(name *ast.Ident, pos token.Pos) bool {
	here, there := s.Uses[name], s.lookup(name.Name, pos)
	if imported, ok := here.(*types.PkgName); ok {
		other, ok := there.(*types.PkgName)
		return ok && other.Imported() == imported.Imported()
	}
	v, _ := here.(*types.Var)
	return here == there && !s.isSetBetween(v, name.Pos(), pos)
}

func (s *source) isSetBetween(v *types.Var, a, b token.Pos) bool {
	return slices.ContainsFunc(s.assigned[v], func(d definition) bool { return min(a, b) <= d.at.End() && d.at.End() <= max(a, b) })
}

func isContext(t types.Type) bool {
	named := known.Named(t)
	return named != nil && types.TypeString(named, nil) == "context.Context"
}
