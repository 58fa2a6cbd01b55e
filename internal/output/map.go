package output

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
)

// A Map is every cache and piece of start-up state in the named packages, each once.
type Map struct {
	// Things has the worst verdict first, and so have the uses of each.
	Things []check.Thing
	// Launches start goroutines, whether or not those touch a thing.
	Launches []check.Event
	Gaps     []check.Gap
	// Findings are sorted by position, and include the notes.
	Findings []Finding
	// Patches holds, by fingerprint, the fix of each finding that has one, as a unified diff.
	Patches map[string]string
	// Errors say why the map may be incomplete.
	Errors []string
	// Dir is the folder to which the paths under it are made relative.
	Dir string
	// Title names what was analyzed. Version is the linter's.
	Title, Version string
	// Style is for the text format. Without Detail it shortens the lists of ordered uses.
	Style Style
	// Source returns the content of a file that a position names, or nil if it cannot be read.
	Source func(file string) []byte
}

// A MapFormat writes a map.
type MapFormat func(io.Writer, Map) error

var verdictColours = map[check.Verdict]string{check.Early: red, check.Unknown: yellow, check.Ordered: green, check.Unread: faint}

// MapText writes the map for people: the counts, then each thing, then the gaps.
func MapText(w io.Writer, m Map) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, m.tally(check.Cache, "cache", "caches"))
	fmt.Fprintln(out, m.tally(check.State, "piece of start-up state", "pieces of start-up state"))
	for _, thing := range m.Things {
		m.writeThing(out, thing)
	}
	if len(m.Gaps) > 0 {
		fmt.Fprintf(out, "\nA limit on size cut the analysis short in %s:\n", Count(len(m.Gaps), "place", "places"))
	}
	for _, gap := range m.Gaps {
		fmt.Fprintf(out, "  %s: %s\n", m.where(gap.Place), Printable(gap.Reason))
	}
	return out.Flush()
}

// tally returns a line such as "3 caches: 1 early, 2 ordered".
func (m Map) tally(kind check.ThingKind, one, many string) string {
	total, byVerdict := 0, map[check.Verdict]int{}
	for _, thing := range m.Things {
		if thing.Kind == kind {
			total++
			byVerdict[thing.Verdict]++
		}
	}
	var parts []string
	for _, verdict := range []check.Verdict{check.Early, check.Unknown, check.Ordered, check.Unread} {
		if n := byVerdict[verdict]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, m.Style.paint(verdictColours[verdict], verdict.String())))
		}
	}
	return strings.TrimSuffix(Count(total, one, many)+": "+strings.Join(parts, ", "), ": ")
}

func (m Map) writeThing(out io.Writer, thing check.Thing) {
	row := func(label, text string) {
		fmt.Fprintf(out, "  %s %s\n", m.Style.paint(faint, fmt.Sprintf("%-7s", label)), text)
	}
	fmt.Fprintf(out, "\n%s: %s\n", m.Style.paint(bold, Printable(thing.Name)), m.judgement(thing.Verdict, thing.Reason))
	row("made", m.where(thing.Place))
	startLabel := "started"
	if thing.Kind == check.State {
		startLabel = "set"
	}
	for _, start := range thing.Starts {
		row(startLabel, m.where(start.Place))
	}
	for _, wait := range thing.Waits {
		row("waited", m.where(wait.Place))
	}
	said, ordered := thing.Reason, 0
	for i, use := range thing.Uses {
		if use.Verdict == check.Ordered {
			ordered++
		}
		if left := len(thing.Uses) - i; !m.Style.Detail && ordered == usesShown && left > 1 {
			row("", fmt.Sprintf("and %d more ordered uses; -v lists them", left))
			break
		}
		// Most uses of a thing share one reason, which is said once.
		reason := use.Reason
		if reason == said {
			reason = ""
		}
		said = use.Reason
		row("used", m.where(use.Place)+": "+m.judgement(use.Verdict, reason))
	}
}

func (m Map) judgement(verdict check.Verdict, reason string) string {
	text := m.Style.paint(verdictColours[verdict], verdict.String())
	if reason != "" {
		text += ": " + Printable(reason)
	}
	return text
}

func (m Map) where(p check.Place) string {
	text := fmt.Sprintf("%s:%d", Relative(m.Dir, p.File), p.Line)
	if p.Function != "" {
		text += " in " + p.Function
	}
	return Printable(text)
}
