package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"
)

// A tally counts findings by check, severity and verdict.
type tally struct {
	checks map[string]*counts
	all    counts
	// remarks lists what needs a look: wrong severities, findings with no label, and real labels with no finding.
	remarks []string
}

type counts struct{ errors, notes [damaging + 1]int }

func (c *counts) add(f finding, v verdict) {
	if f.isNote() {
		c.notes[v]++
	} else {
		c.errors[v]++
	}
}

func (f finding) isNote() bool { return f.Severity == "note" }

// add gives each finding of a run the gravest verdict among its position and its uses.
func (t *tally) add(r run, labels []label) {
	labels = slices.DeleteFunc(slices.Clone(labels), func(l label) bool { return !r.has(l) })
	for _, f := range r.Findings {
		v := unlabelled
		for _, l := range labels {
			if f.has(l) {
				v = max(v, l.verdict)
			}
		}
		t.count(f, v)
		if v == unlabelled || f.isNote() == (v == damaging) {
			t.remarks = append(t.remarks, fmt.Sprintf("%s %s: %s %s: %s", verdictNames[v], f.Severity, r.repository, f.place, f.Message))
		}
	}
	for _, l := range labels {
		if l.verdict == damaging && !slices.ContainsFunc(r.Findings, func(f finding) bool { return f.has(l) }) {
			t.remarks = append(t.remarks, fmt.Sprintf("missed: %s %s (%s)", r.repository, l.place, l.check))
		}
	}
}

func (t *tally) count(f finding, v verdict) {
	if t.checks == nil {
		t.checks = map[string]*counts{}
	}
	if t.checks[f.Check] == nil {
		t.checks[f.Check] = &counts{}
	}
	t.checks[f.Check].add(f, v)
	t.all.add(f, v)
}

func (t *tally) write(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, remark := range slices.Sorted(slices.Values(t.remarks)) {
		fmt.Fprintln(table, remark)
	}
	fmt.Fprintln(table, "check\terrors that are real\treal findings that are errors\tharmless\tfalse\tunlabelled")
	for _, check := range slices.Sorted(maps.Keys(t.checks)) {
		fmt.Fprintf(table, "%s\t%s\n", check, t.checks[check].row())
	}
	fmt.Fprintf(table, "all\t%s\n", t.all.row())
	return table.Flush()
}

func (c *counts) row() string {
	hits := c.errors[damaging]
	both := func(v verdict) int { return c.errors[v] + c.notes[v] }
	return fmt.Sprintf("%s\t%s\t%d\t%d\t%d", share(hits, hits+c.errors[harmless]+c.errors[impossible]), share(hits, both(damaging)),
		both(harmless), both(impossible), both(unlabelled))
}

func share(part, whole int) string {
	if whole == 0 {
		return "none"
	}
	return fmt.Sprintf("%d of %d (%d%%)", part, whole, 100*part/whole)
}
