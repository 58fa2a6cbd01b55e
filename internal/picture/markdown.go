package picture

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/startuplint/startuplint/internal/output"
)

// GitHub drops a job's summary whole if it is over 1 MiB.
const (
	maxFindings = 20
	maxPatch    = 8 << 10
)

// Markdown writes each of the map's findings with its diagram and its fix. It writes nothing if there is none.
func Markdown(w io.Writer, m output.Map) error {
	a, out := newAlbum(m), bufio.NewWriter(w)
	for i := range m.Findings[:min(len(m.Findings), maxFindings)] {
		f := &m.Findings[i]
		place := fmt.Sprintf("%s:%d", filepath.ToSlash(output.Relative(m.Dir, f.File)), f.Line)
		fmt.Fprintf(out, "### %s: %s at %s\n\n%s\n\n", f.Severity, f.Check, markdownText(place), markdownText(f.Message))
		fmt.Fprint(out, fenced("mermaid", diagram(a.ofFinding(&f.Finding), "")))
		if patch := m.Patches[f.Fingerprint]; patch != "" && len(patch) <= maxPatch {
			fmt.Fprint(out, "`startuplint -fix` makes this change:\n\n", fenced("diff", patch))
		}
	}
	if left := len(m.Findings) - maxFindings; left > 0 {
		fmt.Fprintf(out, "%s not drawn.\n\n", output.Count(left, "more finding is", "more findings are"))
	}
	if len(m.Errors) > 0 {
		fmt.Fprint(out, "Not every package was analyzed, so findings may be missing.\n\n")
	}
	return out.Flush()
}

// markup matches what can start emphasis, a link, a tag, a formula, a mention or an emoji.
var markup = regexp.MustCompile("[\\\\`*_~\\[\\]<>&#$@:|]")

func markdownText(text string) string {
	text = markup.ReplaceAllString(output.Printable(text), `\$0`)
	return strings.ReplaceAll(text, "www.", `www\.`)
}

// fenced makes a block of code whose fence is longer than any in the code.
func fenced(language, code string) string {
	fence := "```"
	for strings.Contains(code, fence) {
		fence += "`"
	}
	return fence + language + "\n" + code + fence + "\n\n"
}
