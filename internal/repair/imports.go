package repair

import (
	"go/ast"
	"go/token"
	"path"
	"strconv"
	"strings"
)

// importOf returns the name and the dot under which a package can be used at a position.
func (s *source) importOf(importPath string, pos token.Pos) (string, bool) {
	for _, spec := range s.fileAt(pos).syntax.Imports {
		name := s.PkgNameOf(spec)
		if pathOf(spec) == importPath && name != nil && s.lookup(name.Name(), pos) == name {
			return name.Name() + ".", true
		}
	}
	return "", false
}

// qualifier is importOf, but adds the import if it is missing. If its name is taken, the folder above is put in front.
func (d *draft) qualifier(importPath string, pos token.Pos) (string, bool) {
	if qualifier, ok := d.importOf(importPath, pos); ok {
		return qualifier, true
	}
	name, spec := path.Base(importPath), strconv.Quote(importPath)
	if d.lookup(name, pos) != nil {
		name = strings.Replace(path.Base(path.Dir(importPath)), ".", "std", 1) + name
		spec = name + " " + spec
	}
	return name + ".", d.lookup(name, pos) == nil && d.addImport(d.fileAt(pos).syntax, importPath, spec)
}

// addImport puts an import where gofmt and goimports would leave it.
func (d *draft) addImport(file *ast.File, importPath, spec string) bool {
	if len(file.Imports) == 0 {
		d.insert(d.nextLine(file.Name.End()), "\nimport "+spec+"\n")
		return true
	}
	nearest := file.Imports[0]
	for _, other := range file.Imports {
		if kinship(pathOf(other), importPath) > kinship(pathOf(nearest), importPath) {
			nearest = other
		}
	}
	decl := d.cursorOf(nearest).Parent().Node().(*ast.GenDecl)
	switch {
	case !decl.Lparen.IsValid():
		d.insert(d.nextLine(decl.End()), "import "+spec+"\n")
	case !d.beginsLine(decl.Rparen):
		return false
	case isStandard(pathOf(nearest)) == isStandard(importPath):
		d.insert(d.sortedAmong(decl, nearest, importPath), "\t"+spec+"\n")
	case isStandard(importPath):
		d.insert(d.nextLine(decl.Lparen), "\t"+spec+"\n\n")
	default:
		d.insert(d.lineStart(decl.Rparen), "\n\t"+spec+"\n")
	}
	return true
}

// sortedAmong returns the line at which a path belongs in the paragraph of another import.
func (s *source) sortedAmong(decl *ast.GenDecl, member *ast.ImportSpec, importPath string) token.Pos {
	var paragraph []ast.Spec
	for _, spec := range decl.Specs {
		if len(paragraph) > 0 && s.lineOf(spec.Pos()) > s.lineOf(paragraph[len(paragraph)-1].End())+1 {
			if spec.Pos() > member.Pos() {
				break
			}
			paragraph = nil
		}
		paragraph = append(paragraph, spec)
	}
	for _, spec := range paragraph {
		if pathOf(spec.(*ast.ImportSpec)) > importPath {
			return s.lineStart(spec.Pos())
		}
	}
	return s.nextLine(paragraph[len(paragraph)-1].End())
}

// kinship is greater the more two paths belong in one paragraph.
func kinship(a, b string) (shared int) {
	if isStandard(a) != isStandard(b) {
		return -1
	}
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared
}

func isStandard(importPath string) bool {
	first, _, _ := strings.Cut(importPath, "/")
	return !strings.Contains(first, ".")
}

func pathOf(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }
