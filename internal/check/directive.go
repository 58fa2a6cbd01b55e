package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/spelling"
)

const (
	directivePrefix = "//startuplint:"
	directiveForm   = directivePrefix + "ignore CHECK reason"
)

// A directive is a comment that starts with directivePrefix.
type directive struct {
	silencer
	function string
	// fault says why the directive has no effect.
	fault error
}

// A silencer is what importers know of a directive.
type silencer struct {
	Position
	// Check is empty unless the comment names one that can be silenced.
	Check ID
	// Below is the first line under the directives that are stacked with this one.
	Below int
}

// lines returns the lines that the directive can be meant for, the likeliest first.
func (d silencer) lines() []line {
	return slices.Compact([]line{d.line(), {d.File, d.Line + 1}, {d.File, d.Below}})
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
					d := directive{silencer: silencer{Position: file.position(comment.Pos())}, function: file.function(comment.Pos())}
					d.Check, d.fault = parseDirective(text)
					all = append(all, d)
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b directive) int { return a.Position.Compare(b.Position) })
	for i, d := range slices.Backward(all) {
		all[i].Below = d.Line + 1
		if i+1 < len(all) && all[i+1].Position == (Position{d.File, d.Line + 1, d.Column}) {
			all[i].Below = all[i+1].Below
		}
	}
	return all
}

// judge names the one analyzer that reports the directive's faults. Only a check's own analyzer can
// tell that a directive silences nothing, and drivers give analyzers no way to confer.
func (d directive) judge() string {
	if entry, ok := Lookup(d.Check); ok {
		return entry.Analyzer
	}
	return informerSync
}
