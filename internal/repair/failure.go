package repair

import (
	"go/token"
	"go/types"
	"strings"
)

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
