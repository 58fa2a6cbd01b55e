package picture

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
)

// GitHub shrinks a diagram to the width of a comment, and Mermaid refuses one of more than 50,000 characters.
const (
	maxLanes = 8
	maxRows  = 40
	maxText  = 200
	// lineWidth is where a note is wrapped.
	lineWidth = 36
)

// Mermaid writes the map as one sequence diagram. It has as many things as fit, the worst first.
func Mermaid(w io.Writer, m output.Map) error {
	a := newAlbum(m)
	stories := a.fitting()
	closing := tally(m.Things)
	if left := len(m.Things) - len(stories); left > 0 {
		closing += fmt.Sprintf(". %d not drawn: choose with -only", left)
	}
	if len(m.Errors) > 0 {
		closing += ". Incomplete: not every package was analyzed"
	}
	_, err := io.WriteString(w, diagram(chartOf(stories, nil), closing))
	return err
}

// fitting returns the stories of a diagram. Where there are several, each has one of its worst uses.
func (a *album) fitting() (stories []story) {
	if len(a.stories) == 1 {
		return []story{a.stories[0].showing(a.stories[0].paths(), usesInEntry)}
	}
	for _, s := range a.worstFirst() {
		worst := slices.DeleteFunc(slices.Clone(s.uses), func(u check.JudgedUse) bool { return u.Verdict < s.Verdict })
		more := append(stories, s.showing(worst, 1))
		if c := chartOf(more, nil); len(stories) > 0 && (len(c.lanes) > maxLanes || len(c.rows) > maxRows) {
			break
		}
		stories = more
	}
	return stories
}

// diagram draws a chart, with a closing line if there is one.
func diagram(c chart, closing string) string {
	var declarations, body strings.Builder
	for _, r := range c.rows {
		if r.kind != head {
			c.writeRow(&body, r)
			continue
		}
		l := c.lanes[r.lane]
		fmt.Fprintf(&declarations, "  participant L%d as %s<br/>(%s)\n", r.lane, mermaidText(r.text), l.runner)
		if l.parent != noLane {
			fmt.Fprintf(&body, "  L%d->>L%d: %s\n", l.parent, r.lane, launchWords(l, r))
		}
	}
	if len(c.lanes) == 0 {
		declarations.WriteString("  participant L0 as startuplint\n")
	}
	if closing != "" {
		fmt.Fprintf(&body, "  Note over L0,L%d: %s\n", max(len(c.lanes)-1, 0), mermaidText(closing))
	}
	return "sequenceDiagram\n" + declarations.String() + body.String()
}

func launchWords(l lane, r row) string {
	if l.runner == informer {
		return "runs"
	}
	return "launches<br/>" + mermaidPlace(r.items[0].Position)
}

// Shades are translucent, so that they suit GitHub's light and dark themes. The signs tell the same without them.
const (
	redShade    = "rgba(229,72,77,0.25)"
	yellowShade = "rgba(212,160,23,0.2)"
)

func (c chart) writeRow(out io.Writer, r row) {
	for _, from := range r.after {
		fmt.Fprintf(out, "  L%d->>L%d: comes first\n", c.rows[from].lane, r.lane)
	}
	var sign, shade string
	switch {
	case r.kind == missing:
		sign, shade = "⚠ ", redShade
	case r.verdict == check.Early:
		sign, shade = "✖ EARLY: ", redShade
	case r.verdict == check.Unknown, r.kind == doubt:
		sign, shade = "? unknown: ", yellowShade
	case r.verdict == check.Ordered:
		sign = "✓ "
	}
	note := fmt.Sprintf("Note over L%d: %s%s", r.lane, sign, mermaidText(r.text))
	if r.kind != ready {
		note += "<br/>" + mermaidPlace(r.items[0].Position)
	}
	if shade != "" {
		note = fmt.Sprintf("rect %s\n    %s\n  end", shade, note)
	}
	fmt.Fprintf(out, "  %s\n", note)
}

func mermaidPlace(p check.Position) string {
	return fmt.Sprintf("%s:%d", mermaidText(filepath.Base(p.File)), p.Line)
}

// mermaidText shortens and wraps text, and spells as a number each character that Mermaid or Markdown could act on.
func mermaidText(text string) string {
	if runes := []rune(text); len(runes) > maxText {
		text = string(runes[:maxText]) + "…"
	}
	var out strings.Builder
	width := 0
	for _, word := range strings.Fields(output.Printable(text)) {
		switch {
		case width > 0 && width+len(word) > lineWidth:
			out.WriteString("<br/>")
			width = 0
		case width > 0:
			out.WriteByte(' ')
		}
		width += len(word) + 1
		for _, r := range word {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(".,()*_-/'?…", r) {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
	}
	return out.String()
}
