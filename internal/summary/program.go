package summary

import (
	"cmp"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/known"
)

// A Program is the summaries that one package can see: its own, and those of the packages that it uses, at any depth.
type Program struct {
	own *carriedPackage
	// packages is sorted by path. Every package has a Program, so a map's size would tell.
	packages []*carriedPackage
}

func newProgram(own *carriedPackage, imports [][]*carriedPackage) *Program {
	packages := []*carriedPackage{own}
	seen := map[string]bool{own.Path: true}
	for _, carried := range imports {
		for _, pkg := range carried {
			if !seen[pkg.Path] {
				seen[pkg.Path] = true
				packages = append(packages, pkg)
			}
		}
	}
	slices.SortFunc(packages, func(a, b *carriedPackage) int { return strings.Compare(a.Path, b.Path) })
	return &Program{own: own, packages: slices.Clone(packages)}
}

func (p *Program) find(path string) *carriedPackage {
	i, ok := slices.BinarySearchFunc(p.packages, path, func(pkg *carriedPackage, path string) int { return strings.Compare(pkg.Path, path) })
	if !ok {
		return nil
	}
	return p.packages[i]
}

// Own returns the package under analysis.
func (p *Program) Own() *Package { return p.own.open() }

// Package returns the package with the given path, or nil if it has no summaries here.
func (p *Program) Package(path string) *Package {
	if pkg := p.find(path); pkg != nil {
		return pkg.open()
	}
	return nil
}

// IsWhole reports whether the limit on the size of facts has dropped none of the packages that are used.
func (p *Program) IsWhole() bool {
	for _, pkg := range p.packages {
		if slices.ContainsFunc(pkg.Uses, func(path string) bool { return p.find(path) == nil }) {
			return false
		}
	}
	return true
}

// Home returns the package that declares a function, type or variable, or nil.
func (p *Program) Home(id string) *Package {
	// A path's last element may hold dots, so try each way to split the name off.
	for range 2 {
		dot := strings.LastIndexByte(id, '.')
		if dot < 0 {
			break
		}
		id = id[:dot]
		if pkg := p.Package(id); pkg != nil {
			return pkg
		}
	}
	return nil
}

// Func returns the summary with the given ID, or nil.
func (p *Program) Func(id string) *Func {
	if pkg := p.Home(id); pkg != nil {
		return pkg.Func(id)
	}
	return nil
}

// Methods returns the summaries of the methods declared on a type, sorted by name.
func (p *Program) Methods(typeName string) []*Func {
	pkg := p.Home(typeName)
	if pkg == nil {
		return nil
	}
	prefix := typeName + "."
	i, _ := slices.BinarySearchFunc(pkg.Funcs, prefix, func(f *Func, id string) int { return cmp.Compare(f.ID, id) })
	var methods []*Func
	for ; i < len(pkg.Funcs) && strings.HasPrefix(pkg.Funcs[i].ID, prefix); i++ {
		if !pkg.Funcs[i].Is(Literal) {
			methods = append(methods, pkg.Funcs[i])
		}
	}
	return methods
}

// Embedded returns the embedded fields of a struct type.
func (p *Program) Embedded(typeName string) []EmbeddedField {
	pkg := p.Home(typeName)
	if pkg == nil {
		return nil
	}
	i, ok := slices.BinarySearchFunc(pkg.Embeddings, typeName, func(e Embedding, name string) int { return cmp.Compare(e.Type, name) })
	if !ok {
		return nil
	}
	return pkg.Embeddings[i].Fields
}

// From returns the program as the package with the given path saw it.
func (p *Program) From(path string) *Program {
	own := p.find(path)
	return newProgram(own, [][]*carriedPackage{p.nearestFirst(own)})
}

// nearestFirst lists a package and all that it uses, breadth first.
func (p *Program) nearestFirst(from *carriedPackage) []*carriedPackage {
	list := []*carriedPackage{from}
	seen := map[string]bool{from.Path: true}
	for i := 0; i < len(list); i++ {
		for _, path := range list[i].Uses {
			if pkg := p.find(path); pkg != nil && !seen[path] {
				seen[path] = true
				list = append(list, pkg)
			}
		}
	}
	return list
}

// Stores returns the operations of a struct's own package that write one of its fields, or an element of it.
func (p *Program) Stores(owner, field string) []*Op {
	pkg := p.Home(owner)
	if pkg == nil {
		return nil
	}
	pkg.storesOnce.Do(func() {
		pkg.stores = map[[2]string][]*Op{}
		for _, f := range pkg.Funcs {
			for i := range f.Ops {
				if address := f.Written(Ref(i)); address != None && f.Ops[address].Kind == Field {
					key := [2]string{f.Ops[address].Type, f.Ops[address].Name}
					pkg.stores[key] = append(pkg.stores[key], &f.Ops[i])
				}
			}
		}
	})
	return pkg.stores[[2]string{owner, field}]
}

// Written returns the address of the variable that an operation writes, or None.
func (f *Func) Written(ref Ref) Ref {
	switch op := &f.Ops[ref]; {
	case op.Kind == Store && len(op.Args) > 2:
		return op.Args[2]
	case op.Kind == Store, op.Kind == Call && (op.Role == known.Store || op.Role == known.Update) && len(op.Args) > 0:
		return op.Args[0]
	}
	return None
}
