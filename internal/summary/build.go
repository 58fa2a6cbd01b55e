package summary

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
)

// A builder summarizes one package.
type builder struct {
	fset    *token.FileSet
	pkg     *ssa.Package
	imports *ir.Program
	types   descriptions
	callees map[*types.Func]callee
	// mutable holds the fields that the package writes outside composite literals, or takes the address of.
	mutable map[*types.Var]bool
	returns map[*ssa.Function]bool
	pins    map[*ssa.Function]bool
	// wholeUses holds the uses of a variable other than to set it or select from it.
	wholeUses map[*ssa.Alloc][]ssa.Instruction
	places    map[ssa.Instruction]int
	// translated holds the files that a tool such as cgo has made from what the user wrote.
	translated map[*token.File]bool
	// current names the function at work, for the report of a fault.
	current string
}

// build summarizes the functions of a package, except those in test files and generated files.
func build(pass *analysis.Pass, pkg *ir.Package, imports *ir.Program) (err error) {
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool { return ignored(pass.Fset, file) })
	if !slices.ContainsFunc(files, hasCode) {
		return nil
	}
	b := &builder{
		fset: pass.Fset, imports: imports, types: descriptions{}, callees: map[*types.Func]callee{},
		mutable: map[*types.Var]bool{}, returns: map[*ssa.Function]bool{}, pins: map[*ssa.Function]bool{},
		wholeUses: map[*ssa.Alloc][]ssa.Instruction{}, places: map[ssa.Instruction]int{},
		translated: map[*token.File]bool{}, current: "package " + pkg.Path,
	}
	for _, file := range files {
		if lines := pass.Fset.File(file.Package); lines.Position(file.Package).Filename != lines.Name() {
			b.translated[lines] = true
		}
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("summarizing %s: %w", b.current, err)
		}
	}()
	defer check.Recover(&err)
	b.pkg = buildSSA(pass, files)

	functions := b.sourceFunctions(files)
	for _, fn := range functions {
		b.noteMutableFields(fn)
	}
	for _, fn := range functions {
		b.current = fn.String()
		pkg.Funcs = append(pkg.Funcs, b.summarize(fn))
	}
	slices.SortStableFunc(pkg.Funcs, func(x, y *ir.Func) int { return cmp.Compare(x.ID, y.ID) })
	markReferenced(pkg)
	markHandlers(pkg)
	markKeys(pkg, imports)
	pkg.Fills = filledAtInit(pkg, imports)
	pkg.Embeddings = embeddings(pass.Pkg)
	return nil
}

// position heeds line directives only in a translation. Elsewhere the file at hand is the one to edit.
func (b *builder) position(pos token.Pos) token.Position {
	lines := b.fset.File(pos)
	if lines == nil {
		return token.Position{}
	}
	return lines.PositionFor(pos, b.translated[lines])
}

// ignored reports whether a file is no evidence.
func ignored(fset *token.FileSet, file *ast.File) bool {
	return strings.HasSuffix(fset.Position(file.Package).Filename, "_test.go") || check.IsGenerated(fset, file)
}

func hasCode(file *ast.File) bool {
	return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		general, ok := decl.(*ast.GenDecl)
		return !ok || general.Tok == token.VAR
	})
}

// buildSSA builds the bodies of the kept files only. Generated code is most of many packages.
func buildSSA(pass *analysis.Pass, kept []*ast.File) *ssa.Package {
	program := ssa.NewProgram(pass.Fset, ssa.BuildSerially|ssa.BareInits)
	for _, imported := range pass.Pkg.Imports() {
		program.CreatePackage(imported, nil, nil, true)
	}
	files := slices.Clone(pass.Files)
	for i, file := range files {
		if !slices.Contains(kept, file) {
			files[i] = withoutBodies(file)
		}
	}
	info := *pass.TypesInfo
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		return !slices.ContainsFunc(kept, func(file *ast.File) bool {
			return file.FileStart <= init.Rhs.Pos() && init.Rhs.Pos() <= file.FileEnd
		})
	})
	pkg := program.CreatePackage(pass.Pkg, files, &info, false)
	pkg.Build()
	return pkg
}

func withoutBodies(file *ast.File) *ast.File {
	bare := *file
	bare.Decls = slices.Clone(file.Decls)
	for i, decl := range bare.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			head := *fn
			head.Body = nil
			bare.Decls[i] = &head
		}
	}
	return &bare
}

// sourceFunctions lists the package initializer and every function declared in the files, with their literals.
func (b *builder) sourceFunctions(files []*ast.File) []*ssa.Function {
	declared := map[token.Pos]*ssa.Function{}
	for _, m := range b.pkg.Members {
		switch m := m.(type) {
		case *ssa.Function:
			declared[m.Pos()] = m
		case *ssa.Type:
			if named, ok := m.Type().(*types.Named); ok {
				for method := range named.Methods() {
					declared[method.Pos()] = b.pkg.Prog.FuncValue(method)
				}
			}
		}
	}
	var functions []*ssa.Function
	var add func(*ssa.Function)
	add = func(fn *ssa.Function) {
		if fn == nil || len(fn.Blocks) == 0 {
			return
		}
		functions = append(functions, fn)
		for _, literal := range fn.AnonFuncs {
			add(literal)
		}
	}
	add(b.pkg.Func("init"))
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				add(declared[fn.Name.Pos()])
			}
		}
	}
	return functions
}

func (b *builder) noteMutableFields(fn *ssa.Function) {
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			if address, ok := instr.(*ssa.FieldAddr); ok && b.mayWrite(address) {
				if field := fieldOf(pointee(address.X.Type()), address.Field); field != nil {
					b.mutable[field.Origin()] = true
				}
			}
			if store, ok := instr.(*ssa.Store); ok && b.overwritesStruct(store) {
				for field := range store.Val.Type().Underlying().(*types.Struct).Fields() {
					b.mutable[field.Origin()] = true
				}
			}
		}
	}
}

// overwritesStruct reports whether a store replaces all the fields of a struct behind a pointer.
func (b *builder) overwritesStruct(store *ssa.Store) bool {
	if _, ok := store.Val.Type().Underlying().(*types.Struct); !ok {
		return false
	}
	switch store.Addr.(type) {
	case *ssa.Parameter, *ssa.UnOp:
		return true
	}
	return false
}

// mayWrite reports whether a use of the address can change the variable after its composite literal.
func (b *builder) mayWrite(address ssa.Value) bool {
	return slices.ContainsFunc(*address.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.UnOp, *ssa.FieldAddr, *ssa.DebugRef:
			return false
		case *ssa.Store:
			return use.Addr != address || !b.isInitial(use)
		}
		return true
	})
}

func fieldOf(t types.Type, index int) *types.Var {
	if fields, ok := t.Underlying().(*types.Struct); ok {
		return fields.Field(index)
	}
	return nil
}

func (b *builder) summarize(fn *ssa.Function) *ir.Func {
	outer := fn
	for outer.Parent() != nil {
		outer = outer.Parent()
	}
	at := b.position(fn.Pos())
	f := &ir.Func{
		ID: functionID(fn), Name: outer.RelString(b.pkg.Pkg), Package: b.pkg.Pkg.Path(),
		File: at.Filename, Line: int32(at.Line), Column: int32(at.Column),
		Duty: known.DutyOf(fn.Name(), fn.Signature), Params: int32(len(fn.Params)),
	}
	f.Name, _, _ = strings.Cut(f.Name, "#")
	if recv := fn.Signature.Recv(); recv != nil {
		f.Receiver = typeName(recv.Type())
	}
	for result := range fn.Signature.Results().Variables() {
		d := b.types.describe(result.Type())
		f.Results = append(f.Results, ir.Result{Class: d.class, Type: d.name})
	}
	if fn.Parent() != nil {
		f.Traits |= ir.Literal
	} else if token.IsExported(fn.Name()) {
		f.Traits |= ir.Exported
	}
	if !b.mayReturn(fn) {
		f.Traits |= ir.NeverReturns
	}
	if b.pinsName(fn) {
		f.Traits |= ir.PinsName
	}
	lower(b, fn, f)
	prune(f)
	return f
}

func functionID(fn *ssa.Function) string {
	if origin := fn.Origin(); origin != nil {
		fn = origin
	}
	if parent := fn.Parent(); parent != nil {
		return functionID(parent) + fn.Name()[strings.LastIndexByte(fn.Name(), '$'):]
	}
	if object, ok := fn.Object().(*types.Func); ok && !strings.HasPrefix(fn.Name(), "init#") {
		path, name := member(object)
		return path + "." + name
	}
	if fn.Pkg == nil {
		return fn.Name()
	}
	return fn.Pkg.Pkg.Path() + "." + fn.Name()
}

func markReferenced(pkg *ir.Package) {
	for _, f := range pkg.Funcs {
		for i := range f.Ops {
			if op := &f.Ops[i]; op.Kind == ir.Call || op.Kind == ir.Closure {
				if target := pkg.Func(op.Name); target != nil && target.Name != f.Name {
					target.Traits |= ir.Referenced
				}
			}
		}
	}
}

// markHandlers gives their duty to the functions in a struct of event handlers. Frameworks pass such a struct through
// queues of their own, where it cannot be followed.
func markHandlers(pkg *ir.Package) {
	for _, f := range pkg.Funcs {
		for _, op := range f.Ops {
			if op.Kind != ir.Store || op.Args[0] == ir.None || op.Args[1] == ir.None {
				continue
			}
			field, value := &f.Ops[op.Args[0]], &f.Ops[op.Args[1]]
			if field.Kind == ir.Field && value.Kind == ir.Closure && known.IsHandlerFuncs(field.Type) {
				if handler := pkg.Func(value.Name); handler != nil {
					handler.Duty = known.HandlesEvents
				}
			}
		}
	}
}

func embeddings(pkg *types.Package) []ir.Embedding {
	var all []ir.Embedding
	for _, name := range pkg.Scope().Names() {
		declared, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || declared.IsAlias() {
			continue
		}
		fields, ok := declared.Type().Underlying().(*types.Struct)
		if !ok {
			continue
		}
		embedding := ir.Embedding{Type: typeName(declared.Type())}
		for field := range fields.Fields() {
			if field.Embedded() {
				embedding.Fields = append(embedding.Fields, ir.EmbeddedField{
					Name: field.Name(), Type: typeName(field.Type()), Indirect: classOf(field.Type()) != ir.Struct,
				})
			}
		}
		if len(embedding.Fields) > 0 {
			all = append(all, embedding)
		}
	}
	return all
}
