package baseline

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/check"
)

var (
	inRun  = Entry{Package: "example.com/app", File: "a.go", Function: "Run", Check: "unsynced-read", Subject: "pods", Code: "<-ch"}
	inStop = Entry{Package: "example.com/app", File: "b.go", Function: "Stop", Check: "early-ready", Subject: "état", Code: `f("x")`, Uses: []Use{
		{Package: "example.com/app", File: "b.go", Function: "Get", Subject: "état", Code: "if x {"},
		{Package: "example.com/lib", File: "l.go", Function: "Log", Subject: "état", Note: true, Code: "y"},
	}}
)

const written = `{
  "version": 2,
  "findings": [
    {"package":"example.com/app","file":"a.go","function":"Run","check":"unsynced-read","subject":"pods","code":"<-ch"},
    {"package":"example.com/app","file":"b.go","function":"Stop","check":"early-ready","subject":"état","code":"f(\"x\")","uses":[
      {"package":"example.com/app","file":"b.go","function":"Get","subject":"état","code":"if x {"},
      {"package":"example.com/lib","file":"l.go","function":"Log","subject":"état","note":true,"code":"y"}
    ]}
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
		written + written:                    "not valid JSON: line 11",
		"{\n<<<<<<< HEAD\n":                  "merge conflict",
		"\xff\xfe{\x00":                      "UTF-16",
		"[]":                                 "unexpected array at the top level",
		`{"findings": []}`:                   `no valid "version"`,
		`{"version": "1"}`:                   `unexpected string at "version"`,
		`{"version": 3, "findings": "else"}`: "version 3 is newer",
		`{"version": 1}`:                     `no list of "findings"`,
		`{"version": 1, "findings": [{}]}`:   "finding 1 lacks",
	} {
		_, err := Parse([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, level := range []string{"[", `{"a":`, `["]",`, "[/*]*/", "[//]\n", `["\"]",`} {
		_, err := Parse([]byte(strings.Repeat(level, 10*maxNesting)))
		assert.ErrorContains(t, err, "brackets nest", level)
	}
	_, err := Parse(Format(slices.Repeat([]Entry{inStop}, 2*maxNesting)))
	assert.NoError(t, err, "brackets in quoted code do not count")
}

func TestFingerprintsAreDistinctAndLasting(t *testing.T) {
	f := check.Finding{Check: check.UnsyncedRead, Function: "Run", Subject: "pods"}
	names := Fingerprinter{}
	first := names.Next("example.com/app", f)
	assert.NotEqual(t, first, names.Next("example.com/app", f))
	assert.NotEqual(t, first, Fingerprinter{}.Next("example.com/lib", f))
	f.Line, f.Message = 7, "reworded"
	assert.Equal(t, first, Fingerprinter{}.Next("example.com/app", f))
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
		assert.Len(t, again, len(entries))
		assert.Equal(t, Format(entries), Format(again))
	})
}
