package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const someLabels = `repository	commit	check	place	verdict	reason
farm/barn	abc123	unsynced-read	hay.go:10	real	It deletes the hay.
farm/barn	abc123	unsynced-read	run.go:5	harmless	It is retried.
farm/barn	abc123	unsynced-read	feed.go:7	false	The caller waits.
farm/barn	abc123	early-reader	gate.go:3	real	It panics.
farm/barn	abc123	early-reader	pump.go:9	real	It hangs.
farm/barn	def456	early-reader	new.go:1	real	It is in another commit.
`

const someRun = `{"findings": [
	{"check": "unsynced-read", "severity": "error", "file": "run.go", "line": 5, "uses": [{"file": "store/hay.go", "line": 10}]},
	{"check": "unsynced-read", "severity": "error", "file": "feed.go", "line": 7, "message": "feeds"},
	{"check": "early-reader", "severity": "note", "file": "gate.go", "line": 3, "message": "opens"},
	{"check": "early-reader", "severity": "error", "file": "new.go", "line": 1, "message": "grows"}]}`

func scored(t *testing.T, labels, run string) (string, error) {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "a.tsv"), []byte(labels), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "run.json"), []byte(run), 0o600))
	var out strings.Builder
	err := score(&out, folder, []string{"farm/barn@abc123fff=" + filepath.Join(folder, "run.json")})
	return out.String(), err
}

func TestScore(t *testing.T) {
	const want = `false error: farm/barn feed.go:7: feeds
missed: farm/barn pump.go:9 (early-reader)
real note: farm/barn gate.go:3: opens
unlabelled error: farm/barn new.go:1: grows
check          errors that are real  real findings that are errors  harmless  false  unlabelled
early-reader   none                  0 of 1 (0%)                    0         0      1
unsynced-read  1 of 2 (50%)          1 of 1 (100%)                  0         1      0
all            1 of 2 (50%)          1 of 2 (50%)                   0         1      1
`
	for name, labels := range map[string]string{"clean": someLabels, "from Windows": "\ufeff" + strings.ReplaceAll(someLabels, "\n", "\r\n")} {
		got, err := scored(t, labels, someRun)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestBadInputIsNamed(t *testing.T) {
	_, err := scored(t, strings.Replace(someLabels, "harmless", "arguable", 1), someRun)
	assert.ErrorContains(t, err, `a.tsv:3: the verdict is "arguable"`)
	_, err = scored(t, strings.ReplaceAll(someLabels, "\t", " "), someRun)
	assert.ErrorContains(t, err, "a.tsv:1: want these columns")
	_, err = scored(t, someLabels, "not JSON")
	assert.ErrorContains(t, err, "run.json")
}

func TestTheProjectsLabelsLoad(t *testing.T) {
	labels, err := readLabels(filepath.Join("..", "..", "..", "testdata", "labels"))
	require.NoError(t, err)
	assert.NotEmpty(t, labels)
}
