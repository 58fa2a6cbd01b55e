package drivers

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/checktest"
)

func TestFixRepairsTheCatalogExamples(t *testing.T) {
	p := kubernetesProject(t, "example.com/app", "")
	addExamples(t, p)
	args := []string{"-severity=note"}
	for _, id := range []check.ID{check.UnsyncedRead, check.NeverStarted, check.EmptyWait, check.HandlerNotSynced, check.StoppedEarly} {
		args = append(args, "./wrong/"+string(id))
	}
	assert.Len(t, p.standalone(t, args...), 5)
	assert.Zero(t, p.run(t, startuplint(t), append([]string{"-fix"}, args...)...).status)
	assert.Empty(t, p.standalone(t, args...), "the repaired examples compile and are silent")
}

func TestEveryDriverMakesTheSameFixes(t *testing.T) {
	repaired := func(fix func(project)) (sources []string) {
		p := shop(t, "", unedited)
		fix(p)
		assert.Empty(t, p.standalone(t, "./sweeper", "./till", "./window", "./shelves", "./cellar"))
		for _, file := range []string{"sweeper/main.go", "till/till.go", "window/window.go", "shelves/shelves.go", "cellar/cellar.go"} {
			sources = append(sources, checktest.Read(t, filepath.Join(p.dir, file)))
		}
		return sources
	}
	want := repaired(func(p project) { p.run(t, startuplint(t), "-fix") })
	assert.Equal(t, want, repaired(func(p project) { p.run(t, "go", "vet", "-vettool="+startuplint(t), "-fix", "./...") }), "go vet")
	assert.Equal(t, want, repaired(func(p project) { p.runGolangci(t, "--fix", "./...") }), "golangci-lint")
}
