package baseline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/check"
)

const app = "example.com/app"

// lines stands for a file whose line n holds "line n".
func lines() Source {
	all := make([]string, 20)
	for i := range all {
		all[i] = fmt.Sprint("line ", i+1)
	}
	return Source{"a.go": all}
}

func at(function string, line int) check.Place {
	return check.Place{Position: check.Position{File: "a.go", Line: line}, Package: app, Function: function}
}

func read(subject, function string, line int) check.Use {
	return check.Use{Place: at(function, line), Subject: subject}
}

func asNote(use check.Use) check.Use {
	use.Severity = check.Note
	return use
}

func anchor(subject, function string, line int) check.Anchor {
	return check.Anchor{Place: at(function, line), Check: check.UnsyncedRead, Subject: subject}
}

func finding(function string, line int, uses ...check.Use) check.Finding {
	return check.Finding{Check: check.UnsyncedRead, Position: at(function, line).Position, Function: function, Subject: "pods", Uses: uses}
}

func anchored(f check.Finding, anchors ...check.Anchor) check.Finding {
	f.Anchors = anchors
	return f
}

// outcome describes what is shown as "line of the finding>line of a use", followed by "stale" for each stale entry.
func outcome(accepted []Entry, found []check.Finding) string {
	m := NewMatcher(accepted)
	m.source = lines()
	var words []string
	for _, a := range m.Match(app, found) {
		if f, ok := a.Rest(); ok {
			for _, part := range f.Parts(app) {
				words = append(words, fmt.Sprintf("%d>%d", f.Line, part.Line))
			}
		}
	}
	for _, left := range m.Leftovers() {
		if !left.Needed {
			words = append(words, "stale")
		}
	}
	return strings.Join(words, " ")
}

func TestMatchingUses(t *testing.T) {
	get, logged := read("pods", "Get", 10), asNote(read("pods", "Log", 12))
	accepted := []Entry{lines().Entry(app, finding("Run", 2, get, logged))}
	for name, c := range map[string]struct {
		found []check.Finding
		want  string
	}{
		"unchanged":           {[]check.Finding{finding("Run", 2, get, logged)}, ""},
		"edited lines":        {[]check.Finding{finding("Run", 3, read("pods", "Get", 11), logged)}, ""},
		"one use mended":      {[]check.Finding{finding("Run", 2, logged)}, ""},
		"moved to a new wait": {[]check.Finding{finding("wait", 5, get, logged)}, ""},
		"now only a note":     {[]check.Finding{finding("Run", 2, asNote(get), logged)}, ""},
		"note turned error":   {[]check.Finding{finding("Run", 2, read("pods", "Log", 12))}, "2>12"},
		"new function":        {[]check.Finding{finding("Run", 2, read("pods", "Prune", 15), get)}, "2>15"},
		"new informer":        {[]check.Finding{finding("Run", 2, get, read("jobs", "Get", 11))}, "2>11"},
		"second read above":   {[]check.Finding{finding("Run", 2, read("pods", "Get", 9), get)}, "2>9"},
		"second caller above": {[]check.Finding{finding("Serve", 1, get), finding("Run", 2, get)}, "1>10"},
		"another mistake":     {[]check.Finding{finding("Run", 2, read("jobs", "Get", 10))}, "2>10 stale"},
		"mended":              {nil, "stale"},
	} {
		assert.Equal(t, c.want, outcome(accepted, c.found), name)
	}
	accepted[0].Uses = []Use{}
	assert.Equal(t, "2>10 stale", outcome(accepted, []check.Finding{finding("Run", 2, get)}), "all uses deleted by hand")
}

func TestMatchingFormat1(t *testing.T) {
	accepted := []Entry{{Package: app, File: "a.go", Function: "Get", Check: check.UnsyncedRead, Subject: "pods", Code: "line 10"}}
	get, prune, jobs := read("pods", "Get", 10), read("pods", "Prune", 15), read("jobs", "Get", 11)
	old := anchor("pods", "Get", 10)
	renamed := anchored(finding("Run", 2, get), old)
	renamed.Check = check.EmptyCache
	crowd := anchored(finding("Run", 2, get, jobs, read("nodes", "Get", 12), read("roles", "Get", 13)),
		old, anchor("jobs", "Get", 10), anchor("nodes", "Get", 10), anchor("roles", "Get", 10))
	for name, c := range map[string]struct {
		found []check.Finding
		want  string
	}{
		"unmoved":              {[]check.Finding{finding("Get", 10)}, ""},
		"edited line":          {[]check.Finding{finding("Get", 11)}, ""},
		"second above the old": {[]check.Finding{finding("Get", 9), finding("Get", 10)}, "9>9"},
		"moved":                {[]check.Finding{anchored(finding("Run", 2, prune, get), old)}, ""},
		"split":                {[]check.Finding{anchored(finding("Run", 2, get), old), anchored(finding("Serve", 4, get), old)}, ""},
		"joined by another":    {[]check.Finding{anchored(finding("Run", 2, get, jobs), old, anchor("jobs", "Get", 11))}, "2>11"},
		"uses of another name": {[]check.Finding{anchored(finding("Run", 2, jobs), old)}, ""},
		"under another check":  {[]check.Finding{renamed}, ""},
		"one entry for many":   {[]check.Finding{crowd}, ""},
		"no anchor":            {[]check.Finding{finding("Run", 2, get)}, "2>10 stale"},
	} {
		assert.Equal(t, c.want, outcome(accepted, c.found), name)
	}
	twice := []Entry{accepted[0], accepted[0]}
	assert.Empty(t, outcome(twice, []check.Finding{
		anchored(finding("Run", 2, get), anchor("pods", "Get", 7), anchor("pods", "Get", 8)),
		anchored(finding("Serve", 4, prune), anchor("pods", "Get", 9)),
	}), "two entries do not go to one finding")
}
