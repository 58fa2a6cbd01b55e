package checktest

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/internal/check"
)

const modulePath = "example.com/app"

// A detail is an argument of the form "WORD [FILE:LINE FUNCTION [SUBJECT [CHECK]]]". FILE is relative to the module.
type detail struct {
	word string
	check.Place
	subject string
	check   check.ID
}

func parseDetail(pass *analysis.Pass, text string) detail {
	words := append(strings.Fields(text), "", "", "", "")
	file, line, _ := strings.Cut(words[1], ":")
	root := strings.TrimSuffix(filepath.ToSlash(filepath.Dir(pass.Fset.Position(pass.Files[0].Package).Filename)),
		strings.TrimPrefix(pass.Pkg.Path(), modulePath))
	d := detail{word: words[0], subject: words[3], check: check.ID(words[4])}
	d.File, d.Column, d.Package, d.Function = filepath.Join(root, file), 1, path.Join(modulePath, path.Dir(file)), words[2]
	d.Line, _ = strconv.Atoi(line)
	return d
}

// applyToFinding knows the words "anchor", "error" and "note". With a place the last two add a use of that severity,
// and the worst must come first. Without one they set the finding's severity.
func (d detail) applyToFinding(f *check.Finding) {
	if d.word == "anchor" {
		anchor := check.Anchor{Place: d.Place, Check: f.Check, Subject: d.subject}
		if d.check != "" {
			anchor.Check = d.check
		}
		f.Anchors = append(f.Anchors, anchor)
		return
	}
	severity, _ := check.ParseSeverity(d.word)
	harm := "loses " + d.subject
	if d.Line == 0 {
		f.Severity = severity
		return
	}
	if len(f.Uses) == 0 {
		f.Severity, f.Harm = severity, harm
	}
	f.Uses = append(f.Uses, check.Use{Place: d.Place, Subject: d.subject, Severity: severity, Harm: harm, Message: d.Function + " " + harm})
}

// applyToThing knows the words "made", "start" and "wait". A verdict adds a use, and "through" a call that leads to it.
func (d detail) applyToThing(t *check.Thing) {
	event := check.Event{Place: d.Place}
	switch d.word {
	case "made":
		t.Event = event
	case "start":
		t.Starts = append(t.Starts, event)
	case "through":
		last := &t.Uses[len(t.Uses)-1]
		last.Calls = append(last.Calls, d.Position)
	case "wait":
		t.Waits = append(t.Waits, event)
	default:
		verdicts := []check.Verdict{check.Ordered, check.Unknown, check.Early}
		verdict := verdicts[slices.IndexFunc(verdicts, func(v check.Verdict) bool { return v.String() == d.word })]
		use := check.JudgedUse{Event: event, Verdict: verdict, Reason: "because of " + d.Function}
		if t.Uses = append(t.Uses, use); verdict > t.Verdict {
			t.Verdict, t.Reason = verdict, use.Reason
		}
	}
}
