package output

import (
	"fmt"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
)

// Plain turns the Markdown of a check's text into text for a terminal.
func Plain(markdown string) string {
	var out strings.Builder
	inCode := false
	for line := range strings.Lines(markdown) {
		heading, isHeading := strings.CutPrefix(line, "### ")
		switch {
		case strings.HasPrefix(line, "```"):
			inCode = !inCode
		case inCode && line != "\n":
			out.WriteString("    " + strings.ReplaceAll(line, "\t", "    "))
		case isHeading:
			out.WriteString(strings.ToUpper(heading))
		default:
			out.WriteString(strings.ReplaceAll(line, "`", ""))
		}
	}
	return out.String()
}

// Explanation returns a check's text for a terminal.
func Explanation(entry check.Entry) string {
	return fmt.Sprintf("%s (%s)\n\n%s", entry.ID, standing(entry), Plain(entry.Text()))
}

// List returns one line for each check, under the name of its analyzer.
func List() string {
	var out strings.Builder
	analyzer := ""
	for _, entry := range check.Catalog() {
		if entry.Analyzer != analyzer {
			analyzer = entry.Analyzer
			fmt.Fprintf(&out, "%s\n", analyzer)
		}
		fmt.Fprintf(&out, "  %-20s %s%s\n", entry.ID, entry.Summary, optInMark(entry))
	}
	return out.String() + "\nRun \"startuplint explain CHECK\" for the reasons, examples and remedy.\n"
}

// Manual returns the content of docs/checks.md.
func Manual() string {
	var out strings.Builder
	out.WriteString("<!-- Written by `make docs` from internal/check/texts. Edit those files. -->\n\n# Checks\n\n" +
		"`startuplint explain CHECK` prints the same texts. An opt-in check needs `-enable` or a " +
		"[setting](configuration.md).\n\n| check | analyzer | reports |\n|---|---|---|\n")
	for _, entry := range check.Catalog() {
		fmt.Fprintf(&out, "| [`%s`](#%[1]s) | %s | %s%s |\n", entry.ID, entry.Analyzer, entry.Summary, optInMark(entry))
	}
	for _, entry := range check.Catalog() {
		fmt.Fprintf(&out, "\n## %s\n\n*%s*\n\n%s", entry.ID, standing(entry), entry.Text())
	}
	return out.String()
}

func standing(entry check.Entry) string {
	if entry.OptIn {
		return entry.Analyzer + ", opt-in"
	}
	return entry.Analyzer + ", on by default"
}

func optInMark(entry check.Entry) string {
	if entry.OptIn {
		return " (opt-in)"
	}
	return ""
}
