package repair

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
)

// A Synced is something to wait for: an Informer or a Registration.
type Synced interface {
	// spell returns an expression for it that has the wanted type at a position. It may add edits that this needs.
	spell(d *draft, pos token.Pos, want types.Type) (string, bool)
}

// An Informer is known by the calls that act on it. They may lie in any package.
type Informer struct {
	// Resource is the cached type as "path.Name", if a factory's typed methods lead to the informer.
	Resource string
	// Calls act on this informer alone, and FactoryCalls on its factory.
	Calls, FactoryCalls []check.Position
}

// syncedFunc is the type of what a wait takes.
var syncedFunc = types.NewSignatureType(nil, nil, nil, nil, types.NewTuple(types.NewParam(token.NoPos, nil, "", types.Typ[types.Bool])), false)

func (i Informer) spell(d *draft, pos token.Pos, want types.Type) (string, bool) {
	if text, ok := shortest(d.termsFor(i, pos), want); ok {
		return text, true
	}
	if !types.AssignableTo(syncedFunc, want) {
		return "", false
	}
	return d.addSyncedField(i, pos)
}

// shortest returns the shortest way to get a value of the wanted type out of one of the terms.
func shortest(terms []term, want types.Type) (string, bool) {
	var fitting []string
	for _, t := range terms {
		for _, view := range t.views() {
			if types.AssignableTo(view.typ, want) {
				fitting = append(fitting, view.text)
			}
		}
	}
	if len(fitting) == 0 {
		return "", false
	}
	return slices.MinFunc(fitting, func(a, b string) int { return cmp.Compare(len(a), len(b)) }), true
}

// views returns the term with all that leads from it to its informer's HasSynced.
func (t term) views() []term {
	views := []term{t}
	for _, name := range known.StepsToSync {
		if next, ok := views[len(views)-1].call(name); ok {
			views = append(views, next)
		}
	}
	for _, view := range slices.Clone(views) {
		if method := view.method(known.SyncedMethod); method != nil {
			value := types.NewSignatureType(nil, nil, nil, method.Params(), method.Results(), false)
			views = append(views, term{view.text + "." + known.SyncedMethod, value, t.identity})
		}
	}
	return views
}

// subjectsOf returns what the package's own calls among the given ones act on or make, and all that this is a view of.
func (s *source) subjectsOf(calls []check.Position) (subjects []ast.Expr) {
	for _, at := range calls {
		call := s.callAt(at)
		if call == nil {
			continue
		}
		method := s.methodOf(call)
		if method == nil || !s.hasShape(method.X, known.Accessor, known.Informer, known.Factory) || s.hasShape(call, known.Accessor) {
			subjects = append(subjects, call)
			continue
		}
		for ; method != nil; method = s.viewCalled(method.X) {
			subjects = append(subjects, method.X)
		}
	}
	return subjects
}

// viewCalled returns the method, if an expression calls one that gives another form of an informer.
func (s *source) viewCalled(e ast.Expr) *ast.SelectorExpr {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		if method := s.methodOf(call); method != nil && s.isView(method) {
			return method
		}
	}
	return nil
}

// identitiesOf returns the identities that the package's expressions for an informer have.
func (s *source) identitiesOf(i Informer) map[identity]bool {
	identities := map[identity]bool{}
	for _, subject := range s.subjectsOf(i.Calls) {
		identities[s.identify(subject)] = !s.hasShape(subject, known.Factory)
	}
	for _, factory := range s.subjectsOf(i.FactoryCalls) {
		if accessor, ok := accessorOf(term{"", s.TypeOf(factory), s.identify(factory)}, i.Resource); ok {
			identities[accessor.identity] = true
		}
	}
	return identities
}

// termsFor lists the ways to name an informer at a position.
func (s *source) termsFor(i Informer, pos token.Pos) (terms []term) {
	key := fmt.Sprint(i, pos)
	if terms, ok := s.terms[key]; ok {
		return terms
	}
	identities := s.identitiesOf(i)
	for _, candidate := range s.candidatesAt(s.subjectsOf(slices.Concat(i.Calls, i.FactoryCalls)), pos) {
		if accessor, ok := accessorOf(candidate, i.Resource); ok {
			candidate = accessor
		}
		if identities[candidate.identity] {
			terms = append(terms, candidate)
		}
	}
	s.terms[key] = slices.Clip(terms)
	return s.terms[key]
}

// candidatesAt returns the expressions that can be repeated at a position, and the variables there that never change.
func (s *source) candidatesAt(expressions []ast.Expr, pos token.Pos) []term {
	candidates := s.repeatAll(expressions, pos)
	for _, v := range s.variablesAt(pos) {
		if len(s.assigned[v.Var]) <= 1 {
			candidates = append(candidates, v.term)
		}
	}
	return candidates
}

func (s *source) repeatAll(expressions []ast.Expr, pos token.Pos) (terms []term) {
	for _, e := range expressions {
		if t, ok := s.repeatAt(e, pos); ok {
			terms = append(terms, t)
		}
	}
	return terms
}

// accessorDepth counts the calls from a factory to an accessor: the group, the version and the resource.
const accessorDepth = 3

// accessorOf returns the accessor for a resource, if the term is a typed factory that has one.
func accessorOf(factory term, resource string) (term, bool) {
	if resource == "" || shapeOf(factory.typ) != known.Factory {
		return term{}, false
	}
	level := []term{factory}
	for range accessorDepth {
		var next []term
		for _, t := range level {
			for method := range types.NewMethodSet(t.typ).Methods() {
				if result, ok := t.call(method.Obj().Name()); ok && types.IsInterface(result.typ) {
					next = append(next, result)
				}
			}
		}
		level = next
	}
	for _, t := range level {
		if shape, served := known.ShapeOf(t.typ); shape == known.Accessor && types.TypeString(known.Named(served), nil) == resource {
			return t, true
		}
	}
	return term{}, false
}
