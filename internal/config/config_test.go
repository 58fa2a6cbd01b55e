package config

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/checktest"
)

const sample = `enable: [cache-lag]
disable:
  - pollinhotpath
severity: note
baseline: hack/accepted.json
exclude: ["**/légacy"]
launchers: [example.com/run.Go]
waits: ["(*example.com/run.Group).Wait"]
polls: [gopkg.in/retry.v1.Until]
publishers: [example.com/bus.Topic.Send]
`

func inUTF16(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestSpellingsOfOneFile(t *testing.T) {
	want := settings.Settings{
		Enable: []string{"cache-lag"}, Disable: []string{"pollinhotpath"}, Severity: "note", Baseline: "hack/accepted.json", Exclude: []string{"**/légacy"},
		Launchers: []string{"example.com/run.Go"}, Waits: []string{"(*example.com/run.Group).Wait"},
		Polls: []string{"gopkg.in/retry.v1.Until"}, Publishers: []string{"example.com/bus.Topic.Send"},
	}
	for name, text := range map[string]string{
		"plain":           sample,
		"byte order mark": "\uFEFF" + sample,
		"CRLF":            strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16":          inUTF16(sample),
		"comments":        "\uFEFF# ours\n" + strings.ReplaceAll(sample, "\n", " # why\n"),
		"markers":         "---\n" + sample + "---\n",
		"single entry":    strings.Replace(sample, "[cache-lag]", "cache-lag", 1),
	} {
		got, err := Parse([]byte(text))
		assert.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestEmptyMeansDefaults(t *testing.T) {
	for _, text := range []string{"", "\n", "\uFEFF", "# nothing\r\n", "---\n", "{}", "enable:\ndisable: []\n"} {
		got, err := Parse([]byte(text))
		assert.NoError(t, err, "%q", text)
		assert.Zero(t, got, "%q", text)
	}
}

func TestMistakes(t *testing.T) {
	laughs := "exclude:\n- &a0 [x, x, x]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("- &a%d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for text, want := range map[string]string{
		"\nexlude: [a]":                    `line 2: unknown key "exlude"; did you mean "exclude"?`,
		"severity: warning":                `line 1: severity: unknown severity "warning"; write error or note`,
		"severity: [error, note]":          "severity takes one value",
		`baseline: ""`:                     "the name is empty",
		`baseline: hack\a.json`:            "has a backslash",
		"Enable: [cache-lag]":              `did you mean "enable"?`,
		"disable:\n- early-reportr":        `line 2: disable: unknown check "early-reportr"; did you mean "early-reporter"?`,
		"enable: []\nenable: []":           "line 2: enable appears twice",
		"enable: []\n---\ndisable: []":     "a second YAML document",
		"- cache-lag":                      "line 1: expected keys with lists",
		"enable:\n  cache-lag: true":       "enable takes a list of strings",
		"exclude:\n- a\n-":                 "line 3: exclude takes a list of strings",
		"exclude:\n- **/old":               "needs quotes",
		"exclude:\n\t- old":                "not tabs",
		"```yaml\nenable: []\n```":         "lines of Markdown",
		"enable: []\nseverity:\u00A0note":  "no-break space",
		`exclude: ["a[b"]`:                 "unmatched or empty bracket",
		`exclude: ['pkg\old']`:             "separate folders with /",
		"exclude: [./old/...]":             "leave out the dots",
		`exclude: ["!old"]`:                "negated",
		`exclude: [""]`:                    "empty pattern",
		"waits: [WaitForSync]":             `"WaitForSync" names no function`,
		"waits: [example.com/run]":         "names no function",
		"waits: [example.com/run.Go()]":    "names no function",
		laughs:                             "line 2: exclude takes a list of strings",
		strings.Repeat("#\n", maxSize/2+1): "larger than 1 MB",
		"exclude: [&a " + strings.Repeat("x", 1000) + strings.Repeat(", *a", 2000) + "]": "aliases expand exclude",
	} {
		_, err := Parse([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestNearestFileAtOrAboveTheModule(t *testing.T) {
	dir := checktest.Folder(t, `
-- .startuplint.yaml --
disable: [early-ready]
-- plain/go.mod --
-- plain/pkg/.startuplint.yaml --
disable: [empty-wait]
-- own/go.mod --
-- own/.startuplint.yml --
disable: [cache-lag]
-- both/.startuplint.yml --
-- both/.startuplint.yaml --
`)
	s, err := For(filepath.Join(dir, "plain", "pkg"))
	require.NoError(t, err)
	assert.Equal(t, settings.Settings{Disable: []string{"early-ready"}, Root: dir}, s)

	s, err = For(filepath.Join(dir, "own"))
	require.NoError(t, err)
	assert.Equal(t, []string{"cache-lag"}, s.Disable)

	_, err = For(filepath.Join(dir, "both"))
	assert.ErrorContains(t, err, "remove one")
}

func TestFingerprintCoversTheWorkspace(t *testing.T) {
	t.Setenv("GOWORK", "")
	dir := checktest.Folder(t, "-- go.work --\ngo 1.24\nuse ./a\n-- a/go.mod --\nmodule a\ngo 1.24\n")
	after := func(content string) string {
		checktest.Write(t, filepath.Join(dir, "a", ".startuplint.yaml"), content)
		fingerprint, err := Fingerprint(t.Context(), dir)
		require.NoError(t, err)
		return fingerprint
	}
	assert.NotEqual(t, after(""), after("enable: [cache-lag]"))
	assert.Equal(t, after("enable: [cache-lag]"), after("enable: [cache-lag] # a comment"))
}

func TestFingerprintKnowsWherePatternsStart(t *testing.T) {
	with := func(file string) string {
		dir := checktest.Folder(t, "-- a/go.mod --\nmodule a\ngo 1.24\n-- "+file+" --\nexclude: [old]\n")
		fingerprint, err := Fingerprint(t.Context(), filepath.Join(dir, "a"))
		require.NoError(t, err)
		return fingerprint
	}
	assert.Equal(t, with("a/.startuplint.yaml"), with("a/.startuplint.yaml"), "another checkout")
	assert.NotEqual(t, with("a/.startuplint.yaml"), with(".startuplint.yaml"))
}

// FuzzParse holds the file and golangci-lint's inline settings to the same rules.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{sample, "", "enable: &a [cache-lag]\ndisable: *a", "? [a]\n: b", "exclude: &a [*a]"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Parse(data)
		if err != nil {
			return
		}
		encoded, err := json.Marshal(s)
		require.NoError(t, err)
		var lists map[string]List
		require.NoError(t, json.Unmarshal(encoded, &lists))
		again, err := FromLists(lists)
		require.NoError(t, err)
		assert.Equal(t, s, again)
	})
}
