package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/known"
)

// A statement is one of a block's or a case's list.
type statement struct {
	ast.Stmt
	cursor inspector.Cursor
}

// statementsAround lists the statements of one function that hold a node, the innermost first.
func statementsAround(node inspector.Cursor) (around []statement) {
	for cursor := range node.Enclosing() {
		switch kind, _ := cursor.ParentEdge(); kind {
		case edge.FuncLit_Body:
			return around
		case edge.BlockStmt_List, edge.CaseClause_Body, edge.CommClause_Body:
			switch cursor.Node().(type) {
			case *ast.CaseClause, *ast.CommClause:
			default:
				around = append(around, statement{cursor.Node().(ast.Stmt), cursor})
			}
		}
	}
	return around
}

// statementAt returns the innermost statement at a step's position, if it has its lines to itself.
func (s *source) statementAt(at check.Position) (statement, bool) {
	if node, ok := s.nodeAt(at); ok {
		return s.statementOf(node.Node())
	}
	return statement{}, false
}

func (s *source) statementOf(node ast.Node) (statement, bool) {
	around := statementsAround(s.cursorOf(node))
	if len(around) == 0 {
		return statement{}, false
	}
	return around[0], s.standsAlone(around[0].Stmt)
}

// peerAt returns the statement in the same list as another that holds a step's position.
func (s *source) peerAt(at check.Position, of statement) (statement, bool) {
	if node, ok := s.nodeAt(at); ok {
		for _, outer := range statementsAround(node) {
			if outer.list() == of.list() {
				return outer, s.standsAlone(outer.Stmt)
			}
		}
	}
	return statement{}, false
}

// list returns the block or the case that the statement is in.
func (st statement) list() ast.Node { return st.cursor.Parent().Node() }

// standsAlone reports whether nothing but a comma and a comment shares a node's first and last lines.
func (s *source) standsAlone(node ast.Node) bool {
	rest := strings.TrimSpace(strings.TrimPrefix(s.restOfLine(node.End()), ","))
	return s.beginsLine(node.Pos()) && (rest == "" || strings.HasPrefix(rest, "//"))
}

// through returns the statements of one list from first to last.
func through(first, last statement) (all []ast.Stmt) {
	for cursor, ok := first.cursor, true; ok && cursor.Node().Pos() <= last.Pos(); cursor, ok = cursor.NextSibling() {
		all = append(all, cursor.Node().(ast.Stmt))
	}
	return all
}

// variablesIn returns the variables that statements name, and those among them that they declare or assign.
func (s *source) variablesIn(statements ...ast.Stmt) (named, set map[*types.Var]bool) {
	named, set = map[*types.Var]bool{}, map[*types.Var]bool{}
	for _, stmt := range statements {
		for node := range ast.Preorder(stmt) {
			name, _ := node.(*ast.Ident)
			if v, ok := s.ObjectOf(name).(*types.Var); ok {
				named[v] = true
				assigned := slices.ContainsFunc(s.assigned[v], func(d definition) bool { return holds(stmt, d.at.Pos()) })
				set[v] = set[v] || assigned || holds(stmt, v.Pos())
			}
		}
	}
	return named, set
}

// commutes reports whether a statement can move past others and still mean the same variables, with the same values.
func (s *source) commutes(moved ast.Stmt, others []ast.Stmt) bool {
	named, set := s.variablesIn(moved)
	theirs, theySet := s.variablesIn(others...)
	for v := range named {
		if theySet[v] || set[v] && theirs[v] {
			return false
		}
		// A variable that the others declare could hide this one.
		for other := range theirs {
			if other != v && other.Name() == v.Name() && other.Parent() == s.scopeAt(s.lineStart(moved.Pos())) && !holds(moved, v.Pos()) {
				return false
			}
		}
	}
	return true
}

// canLeave reports whether statements can jump out of their list other than to return an error.
func (s *source) canLeave(statements []ast.Stmt) (leaves bool) {
	for _, stmt := range statements {
		ast.Inspect(stmt, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncLit:
				return false
			case *ast.BranchStmt:
				leaves = leaves || node.Label != nil || !s.loopsWithin(node, stmt)
			case *ast.ReturnStmt:
				leaves = leaves || len(node.Results) == 0 || !isError(s.TypeOf(node.Results[len(node.Results)-1]))
			}
			return true
		})
	}
	return leaves
}

func (s *source) loopsWithin(node ast.Node, outer ast.Stmt) bool {
	for loop := range s.cursorOf(node).Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) {
		return holds(outer, loop.Node().Pos())
	}
	return false
}

// callsMethod reports whether a node holds a call of some method of a library's value.
func (s *source) callsMethod(within ast.Node, matches func(receiver known.Shape, name string) bool) bool {
	for node := range ast.Preorder(within) {
		if call, ok := node.(*ast.CallExpr); ok {
			if method := s.methodOf(call); method != nil && matches(shapeOf(s.TypeOf(method.X)), method.Sel.Name) {
				return true
			}
		}
	}
	return false
}

func isError(t types.Type) bool { return types.Identical(t, types.Universe.Lookup("error").Type()) }

// A spot is a place between two statements, at the start of a line.
type spot struct {
	pos token.Pos
	// scope is where names are looked up, and beside is a statement of the same list.
	scope  token.Pos
	beside ast.Stmt
}

func (s *source) before(st statement) spot {
	return spot{s.aboveComments(st), s.lineStart(st.Pos()), st.Stmt}
}

func (s *source) after(st statement) spot {
	at := spot{s.nextLine(st.End()), s.nextLine(st.End()), st.Stmt}
	// The scope of a case ends with its last statement.
	if _, ok := st.list().(*ast.BlockStmt); !ok && st.End() == st.list().End() {
		at.scope = st.End() - 1
	}
	return at
}

// indented gives each line of a text the indentation of the spot.
func (s *source) indented(at spot, text string) string {
	indent := s.indentOf(at.beside.Pos())
	return indent + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+indent) + "\n"
}
