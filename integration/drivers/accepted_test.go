package drivers

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

// shop returns the programs of testdata/accepted.txtar after an edit, with settings that show notes.
func shop(t *testing.T, settings string, edit func(string) string) project {
	src := filepath.Join(t.TempDir(), "src")
	require.NoError(t, os.Rename(checktest.Folder(t, edit(checktest.Read(t, "testdata/accepted.txtar"))), src))
	require.NoError(t, os.CopyFS(filepath.Join(src, "k8s.io"), os.DirFS(filepath.Join(repository, "testdata/src/k8s.io"))))
	p := project{filepath.Join(src, "shop"), []string{"GO111MODULE=off", "GOPATH=" + filepath.Dir(src), "GOFLAGS="}}
	checktest.Write(t, filepath.Join(p.dir, ".startuplint.yaml"), "severity: note\n"+settings)
	return p
}

func unedited(archive string) string { return archive }

// assertAccepted asserts that no driver shows a finding, and that nothing is called stale.
func (p project) assertAccepted(t *testing.T) {
	t.Helper()
	for name, run := range drivers {
		assert.Empty(t, run(p, t, "./..."), name)
	}
	assert.NotContains(t, p.run(t, startuplint(t)).stderr, "stale")
}

func TestTheAcceptedProgramsHaveFindings(t *testing.T) {
	found := checksByFolder(shop(t, "", unedited).standalone(t))
	for _, folder := range []string{"sweeper", "till", "window", "shelves", "cellar", "door", "prices"} {
		assert.NotEmpty(t, found[folder], folder)
	}
}

func TestDirectivesOfTheFirstReleaseStillSilence(t *testing.T) {
	p := shop(t, "", func(archive string) string {
		return regexp.MustCompile(`// was: (\S+)`).ReplaceAllString(archive, "//startuplint:ignore $1 accepted")
	})
	p.assertAccepted(t)
	assert.Empty(t, p.standalone(t, "-severity=error"), "with the notes hidden")
}

func TestBaselineOfTheFirstRelease(t *testing.T) {
	p := shop(t, "baseline: accepted.json", unedited)
	file := filepath.Join(p.dir, "accepted.json")
	checktest.Write(t, file, checktest.Read(t, "testdata/accepted.format1.json"))
	p.assertAccepted(t)

	require.Zero(t, p.run(t, startuplint(t), "-write-baseline=accepted.json").status)
	assert.Contains(t, checktest.Read(t, file), `"version": 2`)
	assert.NotRegexp(t, `(?m)"check".*"},?$`, checktest.Read(t, file), "every entry has its uses")
	p.assertAccepted(t)

	checktest.Write(t, file, `{"version": 2, "findings": []}`)
	want := withoutTraces(p.standalone(t))
	require.NotEmpty(t, want)
	assert.Equal(t, want, withoutTraces(p.vet(t, "./...")), "go vet sees an edit to the baseline")
	assert.Equal(t, want, p.golangci(t, "./..."), "golangci-lint sees an edit to the baseline")
}

func TestADirectiveOnAUseInADependency(t *testing.T) {
	p := shop(t, "", func(archive string) string {
		return strings.Replace(archive, "nodes.Get(node); err != nil {", "nodes.Get(node); err != nil { //startuplint:ignore unsynced-read accepted", 1)
	})
	for name, run := range drivers {
		assert.Empty(t, run(p, t, "./stock", "./sweeper"), name)
	}
}

func TestANewReadOfAnAcceptedInformerIsShown(t *testing.T) {
	p := shop(t, "baseline: accepted.json", unedited)
	require.Zero(t, p.run(t, startuplint(t), "-write-baseline=accepted.json").status)
	file := filepath.Join(p.dir, "till", "till.go")
	checktest.Write(t, file, strings.Replace(checktest.Read(t, file), "t.greet()\n", "t.greet()\n\tt.shut(ctx)\n", 1)+`
func (t *till) shut(ctx context.Context) {
	if _, err := t.nodes.Get("side"); err != nil {
		t.api.CoreV1().Pods("shop").Delete(ctx, "side", metav1.DeleteOptions{})
	}
}
`)
	want := p.standalone(t)
	require.Len(t, want, 1)
	assert.Contains(t, want[0].Message, "shut")
	assert.Equal(t, want, p.vet(t, "./..."))
	assert.Equal(t, withoutTraces(want), p.golangci(t, "./..."))
}
