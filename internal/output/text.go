package output

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/startuplint/startuplint/internal/check"
)

// A Style says how much Text shows. The zero value gives one plain line a finding.
type Style struct {
	// Detail adds the source line, the trace and the uses, and marks the notes.
	Detail bool
	Colour bool
}

// Terminal colours.
const (
	bold   = "1"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	faint  = "2"
)

func (s Style) paint(colour, text string) string {
	if !s.Colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// Text writes the findings for people, and for editors that read "file:line:column: message".
func Text(w io.Writer, r Report, style Style) error {
	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		place := fmt.Sprintf("%s:%d:%d:", Printable(Relative(r.Dir, f.File)), f.Line, f.Column)
		if style.Detail && f.Severity == check.Note {
			place += " note:"
		}
		fmt.Fprintln(out, style.paint(bold, place), Printable(f.Message))
		if !style.Detail {
			continue
		}
		if code := strings.TrimLeft(f.Source, " \t"); code != "" {
			gutter := fmt.Sprintf("%6d | ", f.Line)
			fmt.Fprintln(out, style.paint(faint, gutter)+Printable(code))
			lead := strings.Repeat(" ", len(gutter)-2) + "| "
			before := strings.TrimLeft(f.beforeColumn(), " \t")
			fmt.Fprintln(out, style.paint(faint, lead)+strings.Repeat(" ", len([]rune(before)))+style.paint(red, "^"))
		}
		for i, step := range f.Trace {
			place := fmt.Sprintf("%6d. %s:%d:", i+1, Printable(Relative(r.Dir, step.File)), step.Line)
			fmt.Fprintln(out, style.paint(faint, place), Printable(step.Note))
		}
		for _, use := range r.briefUses(f) {
			fmt.Fprintln(out, style.paint(faint, "      -"), Printable(use))
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}

// usesShown bounds the lines that a finding's uses take in a format for people.
const usesShown = 4

// briefUses returns a line for each of the worst uses, and one that counts the rest.
func (r Report) briefUses(f Finding) []string {
	lines := convert(check.Distinct(f.Uses), func(u check.Use) string {
		return fmt.Sprintf("%s:%d: %s", slashPath(r.Dir, u.File), u.Line, describeUse(u))
	})
	if len(lines) > usesShown {
		return append(lines[:usesShown-1], fmt.Sprintf("and %d more uses", len(lines)-usesShown+1))
	}
	return lines
}

// beforeColumn returns the part of the source line that precedes the finding.
func (f Finding) beforeColumn() string { return f.Source[:min(max(f.Column-1, 0), len(f.Source))] }

// Printable puts a space for each control character, so that text from the source can neither start a line of its own
// nor drive the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
