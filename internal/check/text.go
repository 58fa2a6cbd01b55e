package check

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed texts/*.md
var texts embed.FS

// Text returns the check's explanation in Markdown: why it matters, a wrong and a right example, the remedy and the
// limits. It feeds `startuplint explain`, SARIF and docs/checks.md.
func (e Entry) Text() string {
	text, err := texts.ReadFile("texts/" + string(e.ID) + ".md")
	if err != nil {
		panic(fmt.Sprintf("check %s has no text", e.ID))
	}
	// Git may have checked the file out with CRLF.
	return e.Summary + "\n\n" + strings.ReplaceAll(string(text), "\r\n", "\n")
}

// Example returns the Go declarations under a heading of the text, "Wrong" or "Right". The right example holds only the
// functions that change.
func (e Entry) Example(heading string) string {
	_, rest, _ := strings.Cut(e.Text(), "### "+heading+"\n\n```go\n")
	code, _, _ := strings.Cut(rest, "```")
	return code
}
