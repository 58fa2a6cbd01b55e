package check

import (
	"errors"
	"fmt"
	"strings"

	"github.com/startuplint/startuplint/internal/spelling"
)

const (
	directivePrefix = "//startuplint:"
	directiveForm   = directivePrefix + "ignore CHECK reason"
)

// A directive is a comment that starts with directivePrefix.
type directive struct {
	Position
	function string
	// check is empty unless the comment names one that can be silenced.
	check ID
	// fault says why the directive has no effect.
	fault error
}

// parseDirective reads what follows directivePrefix. With an error it may still return the check that was meant.
func parseDirective(text string) (ID, error) {
	// A later comment on the line, such as another linter's directive, is no reason.
	text, _, _ = strings.Cut(text, " //")
	words := strings.Fields(text)
	switch {
	case len(words) == 0 || words[0] != "ignore":
		return "", errors.New("unknown directive; write " + directiveForm)
	case len(words) == 1:
		return "", errors.New("the directive names no check; write " + directiveForm)
	}
	id := ID(words[1])
	if id == BadDirective {
		return "", fmt.Errorf("%s cannot be silenced; mend or remove the directive that it reports", id)
	}
	if _, ok := Lookup(id); !ok {
		return "", fmt.Errorf("the directive has an %w", spelling.Unknown("check", words[1], IDs()))
	}
	if len(words) == 2 {
		return id, fmt.Errorf("the directive gives no reason; say after %s why the code is safe", id)
	}
	return id, nil
}

func (files sourceFiles) directives() []directive {
	var all []directive
	for _, file := range files {
		for _, group := range file.syntax.Comments {
			for _, comment := range group.List {
				if text, ok := strings.CutPrefix(comment.Text, directivePrefix); ok {
					d := directive{Position: file.position(comment.Pos()), function: file.function(comment.Pos())}
					d.check, d.fault = parseDirective(text)
					all = append(all, d)
				}
			}
		}
	}
	return all
}

// judge names the one analyzer that applies the directive and reports its faults. Only a check's own analyzer can
// tell that a directive silences nothing, and drivers give analyzers no way to confer.
func (d directive) judge() string {
	if entry, ok := Lookup(d.check); ok {
		return entry.Analyzer
	}
	return informerSync
}

// suppress removes the findings that directives silence, and adds one for each bad directive that analyzer judges.
func suppress(findings []Finding, directives []directive, analyzer string, on Selection) []Finding {
	starts := map[Position]bool{}
	for _, d := range directives {
		starts[d.Position] = true
	}
	silenced := make([]bool, len(findings))
	silence := func(d directive, line int) (found bool) {
		for i, f := range findings {
			if f.Check == d.check && f.File == d.File && f.Line == line {
				silenced[i], found = true, true
			}
		}
		return found
	}
	var kept []Finding
	for _, d := range directives {
		if d.judge() != analyzer {
			continue
		}
		// Directives for several checks may be stacked above one line.
		below := Position{d.File, d.Line + 1, d.Column}
		for starts[below] {
			below.Line++
		}
		if d.fault == nil && on.Has(d.check) && !silence(d, d.Line) && !silence(d, d.Line+1) && !silence(d, below.Line) {
			d.fault = fmt.Errorf("the directive silences nothing, as %s is not reported on this line or the next; remove it", d.check)
		}
		if d.fault != nil && on.Has(BadDirective) {
			kept = append(kept, Finding{
				Check: BadDirective, Position: d.Position, Function: d.function, Subject: string(d.check), Message: d.fault.Error(),
			})
		}
	}
	for i, f := range findings {
		if !silenced[i] {
			kept = append(kept, f)
		}
	}
	return kept
}
