package drivers

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

func TestEditedSettingsAreNeverStale(t *testing.T) {
	for name, run := range drivers {
		t.Run(name, func(t *testing.T) {
			p := poolProject(t)
			file := filepath.Join(p.dir, ".startuplint.yaml")
			assert.Len(t, run(p, t, "./..."), 1)
			for _, step := range []struct {
				content  string
				findings int
			}{
				{"disable: [poll-in-getter]", 0},
				{"disable: [poll-in-handler]", 1},
				{"exclude: [pool]", 0},
				{"exclude: [pause]", 1},
				{"launchers: [example.com/app/pause.Until]", 0},
			} {
				checktest.Write(t, file, step.content)
				assert.Len(t, run(p, t, "./..."), step.findings, step.content)
			}
			require.NoError(t, os.Remove(file))
			assert.Len(t, run(p, t, "./..."), 1)
		})
	}
}

func TestMistakenSettingsFailEveryDriver(t *testing.T) {
	p := poolProject(t)
	checktest.Write(t, filepath.Join(p.dir, ".startuplint.yml"), "disabel: [poll-in-getter]")
	for name, got := range map[string]outcome{
		"standalone":    p.run(t, startuplint(t)),
		"vet":           p.run(t, "go", "vet", "-vettool="+startuplint(t), "./..."),
		"golangci-lint": p.runGolangci(t),
	} {
		assert.NotZero(t, got.status, name)
		assert.Contains(t, got.stderr, `did you mean "disable"?`, name)
	}
}

func TestFlagsUnderVet(t *testing.T) {
	p := poolProject(t)
	vet := func(args ...string) outcome {
		return p.run(t, "go", append([]string{"vet", "-vettool=" + startuplint(t)}, args...)...)
	}
	plain := vet("./...")
	assert.Equal(t, 1, plain.status)
	assert.Contains(t, plain.stderr, bugPlace)
	assert.Equal(t, outcome{}, vet("-disable=pollinhotpath", "./..."))
	assert.Equal(t, 1, vet("-disable", "pollinhotpath", "-enable", "poll-in-getter", "./...").status)
	assert.Contains(t, vet("-enable=cachelag", "./...").stderr, `did you mean "cache-lag"?`)
	assert.Contains(t, vet("-config=other.yaml", "./...").stderr, "-config is not available under go vet")
}

func TestGolangciSettingsAndNolint(t *testing.T) {
	p := poolProject(t)
	recipe := checktest.Read(t, filepath.Join(repository, "recipes", ".golangci.yml"))
	for setting, findings := range map[string]int{"disable: [poll-in-getter]": 0, "exclude: [pool]": 0, "exclude: [pause]": 1} {
		checktest.Write(t, filepath.Join(p.dir, ".golangci.yml"), strings.Replace(recipe, "enable: []", setting, 1))
		assert.Len(t, p.golangci(t), findings, setting)
	}
	require.NoError(t, os.Remove(filepath.Join(p.dir, ".golangci.yml")))
	p.editPool(t, "Until(up)", "Until(up) //nolint:startuplint // why")
	assert.Empty(t, p.golangci(t))
}

func TestSeverityUnderEveryDriver(t *testing.T) {
	p := shop(t, "", unedited)
	all := withoutTraces(p.standalone(t))
	require.NoError(t, os.Remove(filepath.Join(p.dir, ".startuplint.yaml")))
	errors := withoutTraces(p.standalone(t))
	assert.NotContains(t, checksByFolder(errors), "window", "a miss that is only logged")
	assert.Contains(t, checksByFolder(all), "window")
	for name, run := range drivers {
		assert.Equal(t, errors, withoutTraces(run(p, t, "./...")), name)
	}
	assert.Equal(t, all, withoutTraces(p.vet(t, "-severity=note", "./...")))
	recipe := checktest.Read(t, filepath.Join(repository, "recipes", ".golangci.yml"))
	checktest.Write(t, filepath.Join(p.dir, ".golangci.yml"), strings.Replace(recipe, "enable: []", "severity: note", 1))
	assert.Equal(t, all, p.golangci(t, "./..."))
}
