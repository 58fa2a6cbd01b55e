package repair

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/startuplint/startuplint/internal/known"
)

// definitions tells where the variables and fields of a package get their values.
type definitions struct {
	assigned map[*types.Var][]definition
	// passed holds the arguments of the package's own calls, by parameter.
	passed map[*types.Var][]ast.Expr
	// made holds the expressions that make a value of each struct type.
	made map[*types.TypeName][]ast.Expr
}

// A definition is a statement, a declaration or an element of a literal that sets a variable. Its value may be nil.
type definition struct {
	at    ast.Node
	value ast.Expr
}

func findDefinitions(info *types.Info, root inspector.Cursor) definitions {
	all := definitions{map[*types.Var][]definition{}, map[*types.Var][]ast.Expr{}, map[*types.TypeName][]ast.Expr{}}
	set := func(target ast.Expr, d definition) {
		if v := variableOf(info, target); v != nil {
			all.assigned[v] = append(all.assigned[v], d)
		}
	}
	for cursor := range root.Preorder() {
		switch node := cursor.Node().(type) {
		case *ast.AssignStmt:
			for i, target := range node.Lhs {
				set(target, definition{node, node.Rhs[min(i, len(node.Rhs)-1)]})
			}
		case *ast.ValueSpec:
			for i, name := range node.Names {
				if len(node.Values) > 0 {
					set(name, definition{node, node.Values[min(i, len(node.Values)-1)]})
				}
			}
		case *ast.RangeStmt:
			set(node.Key, definition{at: node})
			set(node.Value, definition{at: node})
		case *ast.UnaryExpr:
			if node.Op == token.AND && structOf(info.TypeOf(node.X)) == nil {
				set(node.X, definition{at: node})
			}
		case *ast.CompositeLit:
			all.addLiteral(info, node)
		case *ast.CallExpr:
			all.addCall(info, node)
		}
	}
	return all
}

func (all definitions) addLiteral(info *types.Info, literal *ast.CompositeLit) {
	fields := structOf(info.TypeOf(literal))
	if fields == nil {
		return
	}
	all.addMade(info, literal)
	for i, element := range literal.Elts {
		field, value := fields.Field(i).Origin(), element
		if keyed, ok := element.(*ast.KeyValueExpr); ok {
			field, value = variableOf(info, keyed.Key), keyed.Value
		}
		all.assigned[field] = append(all.assigned[field], definition{element, value})
	}
}

func (all definitions) addMade(info *types.Info, value ast.Expr) {
	if named := known.Named(info.TypeOf(value)); named != nil {
		all.made[named.Obj()] = append(all.made[named.Obj()], value)
	}
}

func (all definitions) addCall(info *types.Info, call *ast.CallExpr) {
	if isBuiltin(info, call, "new") {
		all.addMade(info, call)
	}
	callee := typeutil.StaticCallee(info, call)
	if callee == nil || callee.Signature().Variadic() || callee.Signature().Params().Len() != len(call.Args) {
		return
	}
	for i, argument := range call.Args {
		parameter := callee.Signature().Params().At(i)
		all.passed[parameter] = append(all.passed[parameter], argument)
	}
}

func isBuiltin(info *types.Info, call *ast.CallExpr, name string) bool {
	return typeutil.Callee(info, call) == types.Universe.Lookup(name)
}

// variableOf returns the variable or the field that an expression names, or nil.
func variableOf(info *types.Info, e ast.Expr) *types.Var {
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	name, _ := ast.Unparen(e).(*ast.Ident)
	if v, ok := info.ObjectOf(name).(*types.Var); ok {
		return v.Origin()
	}
	return nil
}

// structOf returns the struct that a type is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// valueOf returns the one value that the package ever gives a variable, or nil.
func (s *source) valueOf(v *types.Var) ast.Expr {
	assigned, passed := s.assigned[v], s.passed[v]
	switch {
	case v.Kind() == types.ParamVar && len(assigned) == 0 && len(passed) == 1:
		return passed[0]
	case v.Kind() != types.ParamVar && len(assigned) == 1:
		return assigned[0].value
	}
	return nil
}

// An identity is the same for expressions that stand for one informer or factory, in whichever form and function. All
// the values of a struct type count as one.
type identity string

// maxDefinitions bounds the variables that an identity is followed through, which may form a cycle.
const maxDefinitions = 12

func (s *source) identify(e ast.Expr) identity { return s.identifyWithin(e, maxDefinitions) }

func (s *source) identifyVariable(v *types.Var, depth int) identity {
	if value := s.valueOf(v); value != nil && depth > 0 {
		return s.identifyWithin(value, depth-1)
	}
	return identity(fmt.Sprint(v.Name(), "@", v.Pos()))
}

func (s *source) identifyWithin(e ast.Expr, depth int) identity {
	if v := variableOf(s.Info, e); v != nil {
		return s.identifyVariable(v, depth)
	}
	if constant := s.Types[e].Value; constant != nil {
		return identity(constant.ExactString())
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if s.isView(e) {
			return s.identifyWithin(e.X, depth)
		}
	case *ast.CallExpr:
		return s.identifyCall(e, depth)
	}
	return identity(fmt.Sprint("@", e.Pos(), "-", e.End()))
}

func (s *source) identifyCall(call *ast.CallExpr, depth int) identity {
	method := s.methodOf(call)
	switch {
	case method != nil && s.isView(method):
		return s.identifyWithin(method.X, depth)
	case method != nil && !known.SaysMaker(method.Sel.Name):
		var arguments []string
		for _, argument := range call.Args {
			arguments = append(arguments, string(s.identifyWithin(argument, depth)))
		}
		return s.identifyWithin(method.X, depth) + identity("."+method.Sel.Name+"("+strings.Join(arguments, ",")+")")
	case len(call.Args) == 1 && (s.Types[call.Fun].IsType() || s.hasShape(call, known.Lister)):
		return s.identifyWithin(call.Args[0], depth)
	}
	return identity(fmt.Sprint("@", call.Lparen))
}

// methodOf returns the receiver and the name of the method that is called, or nil.
func (s *source) methodOf(call *ast.CallExpr) *ast.SelectorExpr {
	selector, _ := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if selection := s.Selections[selector]; selection != nil && selection.Kind() == types.MethodVal {
		return selector
	}
	return nil
}

func (s *source) isView(method *ast.SelectorExpr) bool {
	return known.IsViewMethod(shapeOf(s.TypeOf(method.X)), method.Sel.Name)
}

func (s *source) hasShape(e ast.Expr, shapes ...known.Shape) bool {
	return slices.Contains(shapes, shapeOf(s.TypeOf(e)))
}

func shapeOf(t types.Type) known.Shape {
	shape, _ := known.ShapeOf(t)
	return shape
}
