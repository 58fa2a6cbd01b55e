package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
)

// ExtendWait adds to what the call at Wait waits for: to its arguments, or to the slice that it is given.
type ExtendWait struct {
	Wait check.Position
	For  Synced
}

func (r ExtendWait) write(d *draft) bool {
	call := d.callAt(r.Wait)
	if call == nil {
		return false
	}
	if table := d.tableAround(call); table != nil {
		return d.extendOne(d.listsIn(table, maxDefinitions), r.For)
	}
	lists := d.listsOf(call)
	for _, argument := range call.Args {
		lists = append(lists, d.listsIn(argument, maxDefinitions)...)
	}
	return d.extendOne(lists, r.For)
}

// tableAround returns what the innermost loop around a wait ranges over, or nil.
func (s *source) tableAround(wait *ast.CallExpr) ast.Expr {
	for _, st := range statementsAround(s.cursorOf(wait)) {
		if loop, ok := st.Stmt.(*ast.RangeStmt); ok && holds(loop.Body, wait.Pos()) {
			return loop.X
		}
	}
	return nil
}

func (d *draft) extendOne(lists []list, synced Synced) bool {
	return slices.ContainsFunc(lists, func(l list) bool { return d.try(func() bool { return d.extend(l, synced) }) })
}

// ExtendList adds an informer to the list that a function hands to some wait elsewhere. That is the only list of a
// function that requests the informer, and has one of the informers that the wait is Listing.
type ExtendList struct {
	For     Informer
	Listing []Informer
}

func (r ExtendList) write(d *draft) bool {
	var found []list
	for _, subject := range d.subjectsOf(r.For.Calls) {
		for _, l := range d.listsWithin(d.bodyOf(subject)) {
			isNew := !slices.ContainsFunc(found, func(other list) bool { return d.bodyOf(other.node) == d.bodyOf(l.node) })
			if isNew && d.isHandedOn(l) && !d.hasAny(l, r.For) && d.hasAny(l, r.Listing...) {
				found = append(found, l)
			}
		}
	}
	return len(found) == 1 && d.extend(found[0], r.For)
}

// A list is the elements of a slice literal, or the variadic arguments of a call, if those are things to wait for.
type list struct {
	node     ast.Expr
	elements []ast.Expr
	closing  token.Pos
	typ      types.Type
}

// listsOf returns the list that an expression spells out, if any.
func (s *source) listsOf(e ast.Expr) []list {
	var l list
	switch e := e.(type) {
	case *ast.CompositeLit:
		if slice, ok := s.TypeOf(e).Underlying().(*types.Slice); ok {
			l = list{e, e.Elts, e.Rbrace, slice.Elem()}
		}
	case *ast.CallExpr:
		if signature, ok := s.TypeOf(e.Fun).(*types.Signature); ok && signature.Variadic() && !e.Ellipsis.IsValid() {
			last := signature.Params().At(signature.Params().Len() - 1)
			l = list{e, e.Args, e.Rparen, last.Type().Underlying().(*types.Slice).Elem()}
		}
	}
	if l.typ == nil || !isAwaitable(l.typ) {
		return nil
	}
	return []list{l}
}

// isAwaitable reports whether a type is that of a HasSynced, or of something that has one or stands for it.
func isAwaitable(t types.Type) bool {
	views := term{typ: t}.views()
	return shapeOf(t) == known.Checker || slices.ContainsFunc(views, func(view term) bool { return types.AssignableTo(view.typ, syncedFunc) })
}

// listsIn returns the lists whose elements surely end up in a slice.
func (s *source) listsIn(slice ast.Expr, depth int) (lists []list) {
	elements, ok := s.TypeOf(slice).Underlying().(*types.Slice)
	if !ok || !isAwaitable(elements.Elem()) || depth == 0 {
		return nil
	}
	if call, ok := slice.(*ast.CallExpr); ok && isBuiltin(s.Info, call, "append") {
		return append(s.listsOf(call), s.listsIn(call.Args[0], depth-1)...)
	}
	if literal, ok := slice.(*ast.CompositeLit); ok {
		return s.listsOf(literal)
	}
	v := variableOf(s.Info, slice)
	if v != nil && v.Kind() == types.ParamVar && s.valueOf(v) != nil {
		return s.listsIn(s.valueOf(v), depth-1)
	}
	for _, d := range slices.Backward(s.assigned[v]) {
		call, _ := d.value.(*ast.CallExpr)
		appends := call != nil && isBuiltin(s.Info, call, "append") && variableOf(s.Info, call.Args[0]) == v
		switch {
		case !s.isSureBefore(d, slice.Pos()) && !appends:
			return lists
		case !appends:
			return append(s.listsIn(d.value, depth-1), lists...)
		case s.isSureBefore(d, slice.Pos()):
			lists = append(lists, s.listsOf(call)...)
		}
	}
	return lists
}

// isSureBefore reports whether a definition runs on every way to a position, or else whenever its own function does.
func (s *source) isSureBefore(d definition, pos token.Pos) bool {
	body := s.bodyOf(d.at)
	if d.value == nil || body == nil {
		return false
	}
	if !holds(body, pos) {
		pos = body.Rbrace
	}
	return s.reaches(d.at, pos)
}

// listsWithin returns the lists in a function's body, which may be nil, that no branch or loop holds.
func (s *source) listsWithin(body *ast.BlockStmt) (lists []list) {
	if body == nil {
		return nil
	}
	for node := range ast.Preorder(body) {
		if e, ok := node.(ast.Expr); ok && s.listsOf(e) != nil && s.bodyOf(e) == body && s.reaches(e, body.Rbrace) {
			lists = append(lists, s.listsOf(e)...)
		}
	}
	return lists
}

// isHandedOn tells a list that is kept for a wait elsewhere from the arguments of any other call.
func (s *source) isHandedOn(l list) bool {
	call, ok := l.node.(*ast.CallExpr)
	if !ok || isBuiltin(s.Info, call, "append") {
		return true
	}
	method := s.methodOf(call)
	return method != nil && known.ListsInformers(method.Sel.Name)
}

func (s *source) hasAny(l list, informers ...Informer) bool {
	return slices.ContainsFunc(informers, func(i Informer) bool {
		identities := s.identitiesOf(i)
		return slices.ContainsFunc(l.elements, func(e ast.Expr) bool { return identities[s.identify(e)] })
	})
}

func (d *draft) extend(l list, synced Synced) bool {
	text, ok := synced.spell(d, l.node.Pos(), l.typ)
	if ok {
		d.appendElement(l.elements, l.closing, text)
		d.title("add ", text, " to the wait")
	}
	return ok
}

// appendElement adds to the arguments of a call or the elements of a literal, on a line of its own if the last has one.
func (d *draft) appendElement(elements []ast.Expr, closing token.Pos, text string) {
	switch {
	case len(elements) == 0:
		d.edits = append(d.edits, edit{closing, closing, phrase{item: text}})
	case !d.beginsLine(elements[len(elements)-1].Pos()):
		d.insert(elements[len(elements)-1].End(), ", "+text)
	case d.beginsLine(closing):
		d.insert(d.nextLine(elements[len(elements)-1].End()), d.indentOf(elements[len(elements)-1].Pos())+text+",\n")
	default:
		d.insert(elements[len(elements)-1].End(), ",\n"+d.indentOf(elements[len(elements)-1].Pos())+text)
	}
}
