// Package repair writes the edits that put a finding right. Its callers say which edit is safe for the order of
// start-up; it makes sure that the result compiles and reads like the code around it, or else offers nothing.
// It sees one package's syntax and types, and may import known and check.
package repair

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/internal/check"
)

// A Repair is one change to the source. Its positions are those of steps: the parenthesis of a call, or the keyword of a
// go statement.
type Repair interface {
	// write adds the edits to the draft, and reports whether it could make them all.
	write(*draft) bool
}

// FirstOf is the first of its repairs that can be written.
type FirstOf []Repair

func (repairs FirstOf) write(d *draft) bool {
	return slices.ContainsFunc(repairs, func(r Repair) bool { return d.try(func() bool { return r.write(d) }) })
}

// AllOf is all of its repairs, or none.
type AllOf []Repair

func (repairs AllOf) write(d *draft) bool {
	return !slices.ContainsFunc(repairs, func(r Repair) bool { return !r.write(d) })
}

// Graded is Narrow if that serves all of a fix. If not, it is Broad, which serves many findings at once, or else Narrow.
type Graded struct{ Narrow, Broad Repair }

func (r Graded) write(d *draft) bool {
	if d.broad {
		return FirstOf{r.Broad, r.Narrow}.write(d)
	}
	return r.Narrow.write(d)
}

// An Editor writes fixes to the package of a pass.
type Editor struct {
	pass   *analysis.Pass
	source *source
}

// NewEditor returns an editor, which costs nothing until its first fix.
func NewEditor(pass *analysis.Pass) *Editor { return &Editor{pass: pass} }

func (e *Editor) drafts() []*draft {
	if e.source == nil {
		e.source = readSource(e.pass)
	}
	return []*draft{{source: e.source}, {source: e.source, broad: true}}
}

// CanWrite reports whether a repair can be a part of a fix.
func (e *Editor) CanWrite(repair Repair) bool { return slices.ContainsFunc(e.drafts(), repair.write) }

// Fix returns the edits of a repair, or nil. Fixes that need the same edit spell it alike, so a driver can merge them.
func (e *Editor) Fix(repair Repair) *check.Fix {
	for _, d := range e.drafts() {
		if repair.write(d) && len(d.edits) > 0 {
			return d.fix()
		}
	}
	return nil
}

// A draft is a fix in the making.
type draft struct {
	*source
	broad bool
	edits []edit
	// titles say what is done. They have no positions.
	titles []edit
	moves  []move
}

// A move takes a statement to a position.
type move struct {
	stmt ast.Stmt
	to   token.Pos
}

// An edit replaces a range of a file.
type edit struct {
	pos, end token.Pos
	phrase
}

// maxListWidth is the length from which a joined list gets a line for each item.
const maxListWidth = 90

// A phrase is text around an item. Edits and titles that differ only in their items join into one with a list.
type phrase struct{ head, item, tail string }

// join returns the distinct edits without their items, in order, and the distinct items of each.
func join(all []edit) (joined []edit, items map[edit][]string) {
	items = map[edit][]string{}
	for _, e := range all {
		item := e.item
		if e.item = ""; items[e] == nil {
			joined = append(joined, e)
		}
		if !slices.Contains(items[e], item) {
			items[e] = append(items[e], item)
		}
	}
	return joined, items
}

// around returns the phrase with a list of items. A long list in a statement is spread over lines.
func (p phrase) around(items []string) string {
	list := strings.Join(items, ", ")
	indent := p.head[:len(p.head)-len(strings.TrimLeft(p.head, " \t"))]
	if len(items) > 1 && len(list) > maxListWidth && indent != "" {
		return strings.TrimRight(p.head, " ") + "\n" + indent + "\t" + strings.Join(items, ",\n"+indent+"\t") + ",\n" + indent + p.tail
	}
	return p.head + list + p.tail
}

// try keeps what write adds to the draft only if it succeeds.
func (d *draft) try(write func() bool) bool {
	before := *d
	if !write() {
		*d = before
		return false
	}
	return true
}

func (d *draft) replace(pos, end token.Pos, text string) {
	d.edits = append(d.edits, edit{pos, end, phrase{head: text}})
}

func (d *draft) insert(pos token.Pos, text string) { d.replace(pos, pos, text) }

// claim reports whether a statement can move to a spot. It cannot if the draft already moves it to another.
func (d *draft) claim(stmt ast.Stmt, to spot) bool {
	d.moves = append(d.moves, move{stmt, to.pos})
	return !slices.ContainsFunc(d.moves, func(m move) bool { return m.stmt == stmt && m.to != to.pos })
}

func (d *draft) title(head, item, tail string) {
	d.titles = append(d.titles, edit{phrase: phrase{head, item, tail}})
}

func (d *draft) fix() *check.Fix {
	var clauses []string
	titles, items := join(d.titles)
	for _, title := range titles {
		clauses = append(clauses, title.around(items[title]))
	}
	title := strings.Join(clauses, ", and ")
	fix := &check.Fix{Title: strings.ToUpper(title[:1]) + title[1:]}
	edits, items := join(d.edits)
	for _, e := range edits {
		file := d.fileAt(e.pos)
		fix.Edits = append(fix.Edits, check.Edit{
			File: file.lines.Name(), Start: file.lines.Offset(e.pos), End: file.lines.Offset(e.end), Text: file.withLineEndings(e.around(items[e])),
		})
	}
	return fix
}
