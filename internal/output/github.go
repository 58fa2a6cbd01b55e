package output

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
)

// The runner ends a workflow command at a line break, and a property at a comma or a colon. It also obeys the older
// form "##[command]" anywhere in a line, but only in a line that is not already a command.
var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

var annotations = map[check.Severity]string{check.Error: "error", check.Note: "notice"}

// GitHub writes one workflow command a finding or error, which GitHub Actions shows on the pull request.
func GitHub(w io.Writer, r Report) error {
	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		lines := []string{f.Message}
		for i, step := range f.Trace {
			lines = append(lines, fmt.Sprintf("%d. %s:%d: %s", i+1, slashPath(r.Dir, step.File), step.Line, step.Note))
		}
		lines = append(lines, r.briefUses(f)...)
		fmt.Fprintf(out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", annotations[f.Severity],
			escapeProperty.Replace(slashPath(r.Dir, f.File)), f.Line, f.Column,
			escapeProperty.Replace("startuplint "+string(f.Check)), escapeData.Replace(strings.Join(lines, "\n")))
	}
	for _, message := range r.Errors {
		fmt.Fprintf(out, "::error title=startuplint::%s\n", escapeData.Replace(message))
	}
	return out.Flush()
}
