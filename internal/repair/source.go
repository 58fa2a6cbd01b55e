package repair

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/startuplint/startuplint/internal/check"
)

// A source is the syntax, the types and the text of a package, less its tests.
type source struct {
	*types.Info
	pkg   *types.Package
	root  inspector.Cursor
	files []*file
	definitions
	// terms keeps the answers of termsFor, since each early read of a cache asks for the same.
	terms map[string][]term
}

type file struct {
	syntax *ast.File
	lines  *token.File
	text   []byte
}

func readSource(pass *analysis.Pass) *source {
	s := &source{Info: pass.TypesInfo, pkg: pass.Pkg, terms: map[string][]term{}}
	var syntax []*ast.File
	for _, f := range pass.Files {
		lines := pass.Fset.File(f.FileStart)
		if strings.HasSuffix(lines.Name(), "_test.go") {
			continue
		}
		// A file that cannot be read, or that has changed since it was parsed, gets no fix.
		text, _ := pass.ReadFile(lines.Name())
		if len(text) != lines.Size() {
			text = bytes.Repeat([]byte{'?'}, lines.Size())
		}
		s.files, syntax = append(s.files, &file{f, lines, text}), append(syntax, f)
	}
	s.root = inspector.New(syntax).Root()
	s.definitions = findDefinitions(s.Info, s.root)
	return s
}

func (s *source) fileAt(pos token.Pos) *file {
	return s.files[slices.IndexFunc(s.files, func(f *file) bool { return f.syntax.FileStart <= pos && pos <= f.syntax.FileEnd })]
}

// nodeAt returns the innermost node at a step's position, if that lies in the package.
func (s *source) nodeAt(at check.Position) (inspector.Cursor, bool) {
	for _, f := range s.files {
		if f.lines.Name() != at.File || at.Line < 1 || at.Line > f.lines.LineCount() {
			continue
		}
		pos := f.lines.LineStart(at.Line) + token.Pos(at.Column-1)
		// A line directive makes a position point to some other place.
		if pos < f.syntax.FileEnd && f.lines.Position(pos) == f.lines.PositionFor(pos, false) {
			return s.root.FindByPos(pos, pos+1)
		}
	}
	return inspector.Cursor{}, false
}

// callAt returns the call at a step's position, or nil.
func (s *source) callAt(at check.Position) *ast.CallExpr {
	if cursor, ok := s.nodeAt(at); ok {
		switch node := cursor.Node().(type) {
		case *ast.CallExpr:
			return node
		case *ast.GoStmt:
			return node.Call
		}
	}
	return nil
}

func (s *source) cursorOf(node ast.Node) inspector.Cursor {
	cursor, _ := s.root.FindNode(node)
	return cursor
}

// functionOf returns the body and the signature of the innermost function around a node. Both may be nil.
func (s *source) functionOf(node ast.Node) (*ast.BlockStmt, *types.Signature) {
	for cursor := range s.cursorOf(node).Parent().Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if literal, ok := cursor.Node().(*ast.FuncLit); ok {
			return literal.Body, s.TypeOf(literal).(*types.Signature)
		}
		declared := cursor.Node().(*ast.FuncDecl)
		return declared.Body, s.Defs[declared.Name].(*types.Func).Signature()
	}
	return nil, nil
}

func (s *source) bodyOf(node ast.Node) *ast.BlockStmt {
	body, _ := s.functionOf(node)
	return body
}

func (s *source) scopeAt(pos token.Pos) *types.Scope {
	return s.Scopes[s.fileAt(pos).syntax].Innermost(pos)
}

// lookup returns what a name means at a position, or nil.
func (s *source) lookup(name string, pos token.Pos) types.Object {
	_, object := s.scopeAt(pos).LookupParent(name, pos)
	return object
}

func (s *source) between(pos, end token.Pos) string {
	f := s.fileAt(pos)
	return strings.ReplaceAll(string(f.text[f.lines.Offset(pos):f.lines.Offset(end)]), "\r", "")
}

func (s *source) textOf(node ast.Node) string { return s.between(node.Pos(), node.End()) }

func (s *source) lineOf(pos token.Pos) int { return s.fileAt(pos).lines.PositionFor(pos, false).Line }

func (s *source) lineStart(pos token.Pos) token.Pos {
	return s.fileAt(pos).lines.LineStart(s.lineOf(pos))
}

// nextLine returns the start of the line after that of pos, or the end of the file.
func (s *source) nextLine(pos token.Pos) token.Pos {
	f := s.fileAt(pos)
	if line := s.lineOf(pos); line < f.lines.LineCount() {
		return f.lines.LineStart(line + 1)
	}
	return f.syntax.FileEnd
}

// indentOf returns the blanks that begin the line of pos.
func (s *source) indentOf(pos token.Pos) string {
	line := s.between(s.lineStart(pos), s.nextLine(pos))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (s *source) beginsLine(pos token.Pos) bool {
	return s.between(s.lineStart(pos), pos) == s.indentOf(pos)
}

// restOfLine returns what follows pos on its line, without blanks.
func (s *source) restOfLine(pos token.Pos) string {
	return strings.TrimSpace(s.between(pos, s.nextLine(pos)))
}

// aboveComments returns the start of a node's first line, or of the comment that stands right above it.
func (s *source) aboveComments(node ast.Node) token.Pos {
	for _, group := range s.fileAt(node.Pos()).syntax.Comments {
		if s.lineOf(group.End()) == s.lineOf(node.Pos())-1 && s.beginsLine(group.Pos()) {
			return s.lineStart(group.Pos())
		}
	}
	return s.lineStart(node.Pos())
}

func (f *file) withLineEndings(text string) string {
	if first, _, _ := bytes.Cut(f.text, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

func holds(outer ast.Node, pos token.Pos) bool { return outer.Pos() <= pos && pos < outer.End() }
