package picture

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
)

// A page is the data that the scripts draw. To keep it small, places and things are given by their index.
type (
	page struct {
		Title    string        `json:"title"`
		Things   []pageThing   `json:"things"`
		Findings []pageFinding `json:"findings"`
		Programs []pageProgram `json:"programs"`
		Gaps     []pageItem    `json:"gaps"`
		Errors   []string      `json:"errors"`
		Places   []pagePlace   `json:"places"`
		Files    []pageFile    `json:"files"`
		// Notes holds the reasons, which many uses share.
		Notes []string `json:"notes"`
	}
	pageThing struct {
		ID       string          `json:"id"`
		Kind     check.ThingKind `json:"kind"`
		Name     string          `json:"name"`
		Package  string          `json:"package"`
		Place    int             `json:"place"`
		Verdict  string          `json:"verdict"`
		Reason   string          `json:"reason"`
		Findings []int           `json:"findings,omitempty"`
		Uses     []pageItem      `json:"uses,omitempty"`
		Chart    pageChart       `json:"chart"`
	}
	pageFinding struct {
		ID       string     `json:"id"`
		Check    check.ID   `json:"check"`
		Summary  string     `json:"summary"`
		Severity string     `json:"severity"`
		Subject  string     `json:"subject"`
		Place    int        `json:"place"`
		Wrong    string     `json:"wrong"`
		Edit     string     `json:"edit"`
		Harm     string     `json:"harm"`
		Patch    string     `json:"patch"`
		Trace    []pageItem `json:"trace,omitempty"`
		// Chart is left out where it would only repeat the trace.
		Chart pageChart `json:"chart,omitzero"`
	}
	pageProgram struct {
		ID      string `json:"id"`
		Name    string `json:"name"`
		Package string `json:"package"`
		Things  []int  `json:"things,omitempty"`
		// Undrawn counts the things that the chart leaves out.
		Undrawn int       `json:"undrawn"`
		Chart   pageChart `json:"chart"`
	}
	pageChart struct {
		Lanes []pageLane `json:"lanes"`
		Rows  []pageRow  `json:"rows"`
	}
	pageLane struct {
		Parent int          `json:"parent"`
		Runner check.Runner `json:"runner"`
	}
	pageRow struct {
		Lane    int        `json:"lane"`
		Kind    string     `json:"kind"`
		Verdict string     `json:"verdict,omitempty"`
		Text    string     `json:"text"`
		After   []int      `json:"after,omitempty"`
		Items   []pageItem `json:"items"`
		// Route leads to the first item from the head of its lane.
		Route []int `json:"route,omitempty"`
	}
	pageItem struct {
		Place   int    `json:"place"`
		Thing   *int   `json:"thing,omitempty"`
		Verdict string `json:"verdict,omitempty"`
		Note    int    `json:"note,omitempty"`
	}
	pagePlace struct {
		File     int    `json:"file"`
		Line     int    `json:"line"`
		Function string `json:"function"`
	}
	pageFile struct {
		Name string `json:"name"`
		// Lines has only the quoted ones, by number.
		Lines map[int]string `json:"lines"`
	}
)

// A table gives each value an index.
type table[Value comparable] struct {
	values []Value
	index  map[Value]int
}

func (t *table[Value]) of(v Value) int {
	if _, ok := t.index[v]; !ok {
		if t.index == nil {
			t.index = map[Value]int{}
		}
		t.index[v], t.values = len(t.values), append(t.values, v)
	}
	return t.index[v]
}

type pageWriter struct {
	*album
	things   table[*check.Thing]
	findings table[*check.Finding]
	places   table[pagePlace]
	files    table[string]
	notes    table[string]
	// quoted holds, by file, the numbers of the lines to show.
	quoted map[int][]int
	ids    map[string]int
}

func newPage(m output.Map) page {
	w := &pageWriter{album: newAlbum(m), quoted: map[int][]int{}, ids: map[string]int{}}
	w.notes.of("")
	p := page{
		Title: m.Title, Errors: append([]string{}, m.Errors...),
		Things: []pageThing{}, Findings: []pageFinding{}, Programs: []pageProgram{}, Gaps: []pageItem{},
	}
	stories := w.worstFirst()
	for _, s := range stories {
		w.things.of(s.Thing)
	}
	for i := range m.Findings {
		w.findings.of(&m.Findings[i].Finding)
		p.Findings = append(p.Findings, w.finding(&m.Findings[i]))
	}
	for _, s := range stories {
		p.Things = append(p.Things, w.thing(s))
	}
	for _, program := range w.programs() {
		p.Programs = append(p.Programs, w.program(program))
	}
	for _, gap := range m.Gaps {
		p.Gaps = append(p.Gaps, pageItem{Place: w.quote(gap.Place, 0), Note: w.notes.of(gap.Reason)})
	}
	for i, file := range w.files.values {
		p.Files = append(p.Files, pageFile{w.path(file), linesOf(m.Source(file), w.quoted[i])})
	}
	p.Places, p.Notes = w.places.values, w.notes.values
	return p
}

func (w *pageWriter) path(file string) string { return filepath.ToSlash(output.Relative(w.Dir, file)) }

// id names a view in a link. It holds no line, so that the link still opens in the page of a later commit.
func (w *pageWriter) id(name, home string) string {
	id := name + "@" + home
	if w.ids[id]++; w.ids[id] > 1 {
		return fmt.Sprintf("%s@%d", id, w.ids[id])
	}
	return id
}

func (w *pageWriter) thing(s story) pageThing {
	t := pageThing{
		ID: w.id(s.Name, w.path(s.File)), Kind: s.Kind, Name: s.Name, Package: s.Package, Place: w.quote(s.Place, 0),
		Verdict: s.Verdict.String(), Reason: s.Reason, Chart: w.chart(w.ofThing(s)),
	}
	for _, f := range s.findings {
		t.Findings = append(t.Findings, w.findings.of(f))
	}
	for _, u := range s.uses {
		t.Uses = append(t.Uses, pageItem{Place: w.quote(u.Place, 0), Verdict: u.Verdict.String(), Note: w.notes.of(u.Reason)})
	}
	return t
}

func (w *pageWriter) finding(found *output.Finding) pageFinding {
	entry, _ := check.Lookup(found.Check)
	f := pageFinding{
		ID: w.id(string(found.Check), w.path(found.File)), Check: found.Check, Summary: entry.Summary, Severity: found.Severity.String(),
		Subject: found.Subject, Place: w.quote(check.Place{Position: found.Position, Function: found.Function}, context),
		Harm: found.Harm, Patch: w.Patches[found.Fingerprint],
	}
	f.Wrong, f.Edit = found.Halves()
	for _, step := range found.Trace {
		f.Trace = append(f.Trace, pageItem{Place: w.quote(check.Place{Position: step.Position}, 0), Note: w.notes.of(step.Note)})
	}
	if c := w.ofFinding(&found.Finding); c.lanes[0].runner != trace {
		f.Chart = w.chart(c)
	}
	return f
}

func (w *pageWriter) program(p *program) pageProgram {
	written := pageProgram{ID: w.id(p.function, p.pkg), Name: p.function, Package: p.pkg, Chart: w.chart(w.ofProgram(p))}
	written.Undrawn = len(p.stories) - len(p.drawn())
	for _, s := range p.stories {
		written.Things = append(written.Things, w.things.of(s.Thing))
	}
	return written
}

func (w *pageWriter) chart(c chart) (written pageChart) {
	for _, l := range c.lanes {
		written.Lanes = append(written.Lanes, pageLane{l.parent, l.runner})
	}
	for _, r := range c.rows {
		written.Rows = append(written.Rows, w.row(r))
	}
	return written
}

// context is the number of lines that are quoted above and below the one that a row is about.
const context = 2

func (w *pageWriter) row(r row) pageRow {
	written := pageRow{Lane: r.lane, Kind: r.kind.String(), Text: r.text, After: r.after}
	if r.kind == use {
		written.Verdict = r.verdict.String()
	}
	for _, it := range r.items {
		around := 0
		if len(r.items) == 1 {
			around = context
		}
		entry := pageItem{Place: w.quote(it.Place, around), Note: w.notes.of(it.note)}
		if it.thing != nil {
			entry.Thing = new(w.things.of(it.thing))
		}
		written.Items = append(written.Items, entry)
	}
	if route := r.items[0].Route; len(r.items) == 1 && len(route) > 1 {
		// The first hop only calls the entry point, and the last is the event.
		for _, hop := range route[1 : len(route)-1] {
			if written.Route = append(written.Route, w.place(hop.Place)); hop.Runner != "" {
				written.Route = nil
			}
		}
	}
	return written
}

func (w *pageWriter) place(p check.Place) int {
	return w.places.of(pagePlace{w.files.of(p.File), p.Line, p.Function})
}

// quote is like place, and takes the line into the page, with some around it.
func (w *pageWriter) quote(p check.Place, around int) int {
	file := w.files.of(p.File)
	for line := p.Line - around; line <= p.Line+around; line++ {
		w.quoted[file] = append(w.quoted[file], line)
	}
	return w.place(p)
}

// maxLine bounds the bytes of a quoted line, which in a generated file can hold a whole table.
const maxLine = 240

func linesOf(source []byte, numbers []int) map[int]string {
	slices.Sort(numbers)
	lines, number := map[int]string{}, 0
	for line := range bytes.Lines(bytes.TrimPrefix(source, []byte("\ufeff"))) {
		number++
		if _, wanted := slices.BinarySearch(numbers, number); !wanted {
			continue
		}
		if line = bytes.TrimRight(line, " \t\r\n"); len(line) > maxLine {
			line = append(bytes.ToValidUTF8(line[:maxLine], nil), "…"...)
		}
		lines[number] = strings.ReplaceAll(string(line), "\t", "    ")
	}
	return lines
}
