package baseline

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	inRun  = Entry{Package: "example.com/app", File: "a.go", Function: "Run", Check: "unsynced-read", Subject: "pods", Code: "<-ch"}
	inStop = Entry{Package: "example.com/app", File: "b.go", Function: "Stop", Check: "early-ready", Subject: "état", Code: `f("x")`}
)

const written = `{
  "version": 1,
  "findings": [
    {"package":"example.com/app","file":"a.go","function":"Run","check":"unsynced-read","subject":"pods","code":"<-ch"},
    {"package":"example.com/app","file":"b.go","function":"Stop","check":"early-ready","subject":"état","code":"f(\"x\")"}
  ]
}
`

func TestFormatIsSortedWithOneEntryALine(t *testing.T) {
	assert.Equal(t, written, string(Format([]Entry{inStop, inRun})))
}

func TestParseSpellings(t *testing.T) {
	for _, text := range []string{
		written, "\uFEFF" + written, strings.ReplaceAll(written, "\n", "\r\n"),
		"// ours\n" + written + "// the end", strings.Replace(written, "}\n  ]", "},\n  ]", 1),
	} {
		entries, err := Parse([]byte(text))
		assert.NoError(t, err)
		assert.Equal(t, []Entry{inRun, inStop}, entries)
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                "empty",
		written[:60]:                         "not valid JSON: line 4",
		written + written:                    "not valid JSON: line 8",
		"{\n<<<<<<< HEAD\n":                  "merge conflict",
		"\xff\xfe{\x00":                      "UTF-16",
		"[]":                                 "unexpected array at the top level",
		`{"findings": []}`:                   `no valid "version"`,
		`{"version": "1"}`:                   `unexpected string at "version"`,
		`{"version": 2, "findings": "else"}`: "version 2 is newer",
		`{"version": 1}`:                     `no list of "findings"`,
		`{"version": 1, "findings": [{}]}`:   "finding 1 lacks",
	} {
		_, err := Parse([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestMatch(t *testing.T) {
	edited, otherSubject := inRun, inRun
	edited.File, edited.Code = "moved.go", "renamed"
	otherSubject.Subject = "nodes"
	for name, c := range map[string]struct {
		found     []Entry
		known     []bool
		unmatched []Entry
	}{
		"edited line":          {[]Entry{edited}, []bool{true}, nil},
		"second of a kind":     {[]Entry{inRun, inRun}, []bool{true, false}, nil},
		"second above the old": {[]Entry{edited, inRun}, []bool{false, true}, nil},
		"another subject":      {[]Entry{otherSubject}, []bool{false}, []Entry{inRun}},
	} {
		known, unmatched := Match([]Entry{inRun}, c.found)
		assert.Equal(t, c.known, known, name)
		assert.Equal(t, c.unmatched, unmatched, name)
	}
}

func TestFingerprintsAreDistinctAndLasting(t *testing.T) {
	edited := inRun
	edited.Code = "renamed"
	names := Fingerprints([]Entry{inStop, inRun, inRun})
	assert.NotEqual(t, names[0], names[1])
	assert.NotEqual(t, names[1], names[2])
	assert.Equal(t, names[1:2], Fingerprints([]Entry{edited}))
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(written))
	f.Add(Format(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, err := Parse(data)
		if err != nil {
			return
		}
		again, err := Parse(Format(entries))
		require.NoError(t, err)
		assert.ElementsMatch(t, entries, again)
	})
}
