package ir

import (
	"cmp"
	"slices"
	"strings"
)

// Func returns the summary with the given ID, or nil.
func (p *Package) Func(id string) *Func {
	i, ok := slices.BinarySearchFunc(p.Funcs, id, func(f *Func, id string) int { return cmp.Compare(f.ID, id) })
	if !ok {
		return nil
	}
	return p.Funcs[i]
}

// Size counts the operations.
func (p *Package) Size() int {
	ops := 0
	for _, f := range p.Funcs {
		ops += len(f.Ops)
	}
	return ops
}

// A Carried is a Package that is encoded, or decoded, only when needed. A driver that runs in one process
// does neither, and under go vet most packages pass through most facts unopened.
type Carried struct {
	Header
	Open   func() *Package
	Encode func() ([]byte, error)
}

// A Header is what must be known of a package without decoding it.
type Header struct {
	Origin
	Uses, Fills []string
	Size        int
}

// A Program is the summaries that one package can see: its own, and those of the packages that it uses, at any depth.
type Program struct {
	own *Carried
	// packages is sorted by path. Every package has a Program, so a map's size would tell.
	packages []*Carried
}

// NewProgram joins a package with what the facts of its imports carry.
func NewProgram(own *Carried, imports [][]*Carried) *Program {
	packages := []*Carried{own}
	seen := map[string]bool{own.Path: true}
	for _, carried := range imports {
		for _, pkg := range carried {
			if !seen[pkg.Path] {
				seen[pkg.Path] = true
				packages = append(packages, pkg)
			}
		}
	}
	slices.SortFunc(packages, func(a, b *Carried) int { return strings.Compare(a.Path, b.Path) })
	return &Program{own: own, packages: slices.Clone(packages)}
}

func (p *Program) find(path string) *Carried {
	i, ok := slices.BinarySearchFunc(p.packages, path, func(pkg *Carried, path string) int { return strings.Compare(pkg.Path, path) })
	if !ok {
		return nil
	}
	return p.packages[i]
}

// Size counts the operations of all the packages.
func (p *Program) Size() (ops int) {
	for _, pkg := range p.packages {
		ops += pkg.Size
	}
	return ops
}

// Own returns the package under analysis.
func (p *Program) Own() *Package { return p.own.Open() }

// Package returns the package with the given path, or nil if it has no summaries here.
func (p *Program) Package(path string) *Package {
	if pkg := p.find(path); pkg != nil {
		return pkg.Open()
	}
	return nil
}

// Dropped returns the packages in use that the limit on the size of facts has left out.
func (p *Program) Dropped() map[string]bool {
	dropped := map[string]bool{}
	for _, pkg := range p.packages {
		for _, path := range pkg.Uses {
			if p.find(path) == nil {
				dropped[path] = true
			}
		}
	}
	return dropped
}

// Fillers lists, by the path of a package, the others whose initializers may add to its registries.
func (p *Program) Fillers() map[string][]string {
	fillers := map[string][]string{}
	for _, pkg := range p.packages {
		for _, path := range pkg.Fills {
			fillers[path] = append(fillers[path], pkg.Path)
		}
	}
	return fillers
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
	return NewProgram(own, [][]*Carried{p.nearestFirst(own)})
}

// NearestFirst lists the package under analysis and all that it uses, breadth first.
func (p *Program) NearestFirst() []*Carried { return p.nearestFirst(p.own) }

// nearestFirst lists a package and all that it uses, breadth first.
func (p *Program) nearestFirst(from *Carried) []*Carried {
	list := []*Carried{from}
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

// An Origin is what every driver can tell about a package without reading its function bodies.
type Origin struct {
	Path string
	// Module is empty for the standard library and in GOPATH mode.
	Module string
	// Version is empty for a main module and for the members of a workspace.
	Version string
	// Imports holds the paths of the direct imports.
	Imports []string
}
