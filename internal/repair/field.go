package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"unicode"

	"github.com/startuplint/startuplint/internal/known"
)

// addSyncedField keeps an informer's HasSynced beside a field that holds its lister or store, and returns the new field
// as it is written at a position.
func (d *draft) addSyncedField(i Informer, pos token.Pos) (text string, ok bool) {
	identities := d.identitiesOf(i)
	for _, lister := range d.variablesAt(pos) {
		if !lister.IsField() || !identities[lister.identity] || d.valueOf(lister.Var) == nil {
			continue
		}
		name, set := syncedName(lister.Name()), d.assigned[lister.Var][0]
		synced, ok := shortest(d.termsFor(i, set.at.Pos()), syncedFunc)
		if ok && d.try(func() bool { return d.declareField(lister.owner, name, lister.Var) && d.setBeside(set, name, synced) }) {
			return lister.owner.text + "." + name, true
		}
	}
	return "", false
}

// syncedName turns "podLister" into "podSynced", and "pods" into "podsSynced".
func syncedName(lister string) string {
	stem := lister
	for _, suffix := range []string{"Lister", "Store", "Indexer", "lister", "store", "indexer"} {
		if before, ok := strings.CutSuffix(lister, suffix); ok {
			stem = before
		}
	}
	if stem == "" {
		return "synced"
	}
	return unexported(stem) + "Synced"
}

// unexported turns "Pod" into "pod", and "CSINode" into "csiNode".
func unexported(name string) string {
	letters := []rune(name)
	for i := 0; i < len(letters) && unicode.IsUpper(letters[i]); i++ {
		if i > 0 && i+1 < len(letters) && unicode.IsLower(letters[i+1]) {
			break
		}
		letters[i] = unicode.ToLower(letters[i])
	}
	return string(letters)
}

// declareField adds a field for a HasSynced to the struct of a term. It goes below the neighbour, which may be nil, where
// gofmt would align nothing anew for it, and otherwise in a paragraph at the end. So two fixes never touch one line.
func (d *draft) declareField(owner term, name string, neighbour *types.Var) bool {
	named := known.Named(owner.typ)
	if taken, _, _ := types.LookupFieldOrMethod(owner.typ, true, d.pkg, name); taken != nil {
		return false
	}
	declared, _ := d.root.FindByPos(named.Obj().Pos(), named.Obj().Pos()+1)
	fields, ok := declared.Parent().Node().(*ast.TypeSpec).Type.(*ast.StructType)
	if !ok || !d.beginsLine(fields.Fields.Closing) || d.hasUnkeyedLiteral(named.Obj(), neighbour) {
		return false
	}
	cache, ok := d.qualifier(known.CachePackage, fields.Pos())
	typ := cache + known.SyncedType
	for _, field := range fields.Fields.List {
		isNeighbour := neighbour != nil && len(field.Names) == 1 && field.Names[0].Pos() == neighbour.Pos()
		if isNeighbour && field.Tag == nil && !d.isUnkeyed(d.assigned[neighbour][0]) && d.insertBelow(field, field.Names[0], field.Type, name, typ) {
			return ok
		}
	}
	d.insert(d.lineStart(fields.Fields.Closing), "\n"+d.indentOf(fields.Fields.Closing)+"\t"+name+" "+typ+"\n")
	return ok
}

// hasUnkeyedLiteral reports whether a new field would break a literal other than the one that sets the neighbour.
func (s *source) hasUnkeyedLiteral(owner *types.TypeName, neighbour *types.Var) bool {
	for _, made := range s.made[owner] {
		literal, ok := made.(*ast.CompositeLit)
		if !ok || len(literal.Elts) == 0 || !s.isUnkeyed(definition{literal.Elts[0], literal.Elts[0]}) {
			continue
		}
		if neighbour == nil || !holds(literal, s.assigned[neighbour][0].at.Pos()) {
			return true
		}
	}
	return false
}

func (s *source) isUnkeyed(d definition) bool {
	_, keyed := d.at.(*ast.KeyValueExpr)
	return !keyed && d.at == d.value
}

// insertBelow copies the line of a field or an element with another name and value, if the copy is aligned as it stands.
func (d *draft) insertBelow(line, oldName, oldValue ast.Node, name, value string) bool {
	rest := d.restOfLine(line.End())
	isPlain := d.beginsLine(line.Pos()) && d.lineOf(line.Pos()) == d.lineOf(line.End()) && (rest == "" || rest == ",")
	if !isPlain || len(name) != len(d.textOf(oldName)) {
		return false
	}
	d.insert(d.nextLine(line.End()), d.indentOf(line.Pos())+name+d.between(oldName.End(), oldValue.Pos())+value+rest+"\n")
	return true
}

// setBeside gives a field its value where another field of the same struct gets its own.
func (d *draft) setBeside(other definition, name, value string) bool {
	if assignment, ok := other.at.(*ast.AssignStmt); ok {
		target, isField := assignment.Lhs[0].(*ast.SelectorExpr)
		st, alone := d.statementOf(assignment)
		if !isField || len(assignment.Lhs) > 1 || !alone || st.Stmt != assignment {
			return false
		}
		d.insert(d.after(st).pos, d.indented(d.after(st), d.textOf(target.X)+"."+name+" = "+value))
		return true
	}
	literal := d.cursorOf(other.at).Parent().Node().(*ast.CompositeLit)
	keyed, ok := other.at.(*ast.KeyValueExpr)
	switch {
	case !ok:
		d.appendElement(literal.Elts, literal.Rbrace, value)
	case d.insertBelow(keyed, keyed.Key, keyed.Value, name, value):
	case d.beginsLine(literal.Rbrace):
		d.insert(d.lineStart(literal.Rbrace), "\n"+d.indentOf(literal.Rbrace)+"\t"+name+": "+value+",\n")
	default:
		d.appendElement(literal.Elts, literal.Rbrace, name+": "+value)
	}
	return true
}
