package report

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/world"
)

// An Edit adds an argument to the call at a step: a field of the same struct as the field Beside among its arguments.
type Edit struct {
	Call          *world.Step
	Field, Beside string
}

// fix joins the edits of one cause. It returns nil unless it can make them all.
func fix(pass *analysis.Pass, edits []Edit) (all *check.Fix) {
	for _, edit := range edits {
		next := addArgument(pass, &edit)
		switch {
		case next == nil:
			return nil
		case all == nil:
			all = next
		case !strings.Contains(all.Edits[0].Text+",", next.Edits[0].Text+","):
			all.Edits[0].Text += next.Edits[0].Text
			all.Title = "Add " + strings.TrimPrefix(all.Edits[0].Text, ", ") + " to the wait"
		}
	}
	return all
}

// addArgument turns an Edit into text. It returns nil unless the call lies in this package and the result is sure to compile.
func addArgument(pass *analysis.Pass, edit *Edit) *check.Fix {
	call := callAt(pass, edit.Call.Position())
	if call == nil || call.Ellipsis.IsValid() {
		return nil
	}
	for _, arg := range call.Args {
		beside, ok := arg.(*ast.SelectorExpr)
		if !ok || beside.Sel.Name != edit.Beside {
			continue
		}
		owner, ok := beside.X.(*ast.Ident)
		if !ok {
			continue
		}
		field, _, _ := types.LookupFieldOrMethod(pass.TypesInfo.TypeOf(owner), true, pass.Pkg, edit.Field)
		if field == nil || !types.AssignableTo(field.Type(), pass.TypesInfo.TypeOf(arg)) {
			continue
		}
		// The text joins the line of the last argument, which keeps gofmt's alignment of any comments after it only
		// if there is none, so such a call is left alone.
		end := pass.Fset.PositionFor(call.Args[len(call.Args)-1].End(), false)
		if hasComment(pass, call) {
			return nil
		}
		text := owner.Name + "." + edit.Field
		return &check.Fix{
			Title: "Add " + text + " to the wait",
			Edits: []check.Edit{{File: end.Filename, Start: end.Offset, End: end.Offset, Text: ", " + text}},
		}
	}
	return nil
}

func callAt(pass *analysis.Pass, at check.Position) *ast.CallExpr {
	for _, file := range pass.Files {
		if pass.Fset.File(file.FileStart).Name() != at.File {
			continue
		}
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok {
				if open := pass.Fset.Position(call.Lparen); open.Line == at.Line && open.Column == at.Column {
					return call
				}
			}
		}
	}
	return nil
}

// hasComment reports whether a comment lies among the arguments of a call.
func hasComment(pass *analysis.Pass, call *ast.CallExpr) bool {
	for _, file := range pass.Files {
		for _, group := range file.Comments {
			if call.Lparen < group.Pos() && group.Pos() < call.Rparen {
				return true
			}
		}
	}
	return false
}
