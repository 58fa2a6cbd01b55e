package drivers

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/startuplint/startuplint/internal/checktest"
)

const baselineFile = ".startuplint-baseline.json"

func (p project) acceptFindings(t *testing.T) {
	require.Zero(t, p.run(t, startuplint(t), "-all-modules", "-write-baseline="+baselineFile).status)
}

func TestCIScript(t *testing.T) {
	p := poolProject(t)
	p.env = []string{"STARTUPLINT_CLONE=" + repository}
	script := checktest.Read(t, filepath.Join(repository, "recipes", "ci.sh"))
	got := p.run(t, "sh", "-c", script)
	assert.Equal(t, 1, got.status, got.stderr)
	assert.Contains(t, got.stdout, bugPlace)

	p.acceptFindings(t)
	assert.Equal(t, outcome{}, p.run(t, "sh", "-c", script))
}

func TestPreCommitHook(t *testing.T) {
	p := nestedProject(t)
	p.env = []string{
		"PATH=" + filepath.Dir(startuplint(t)) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	}
	require.Zero(t, p.run(t, "git", "init").status)
	hook := checktest.Read(t, filepath.Join(repository, "recipes", "pre-commit"))
	require.NoError(t, os.WriteFile(filepath.Join(p.dir, ".git", "hooks", "pre-commit"), []byte(hook), 0o755))
	commit := func() outcome {
		require.Zero(t, p.run(t, "git", "add", ".").status)
		return p.run(t, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "change")
	}
	refused := commit()
	assert.NotZero(t, refused.status)
	assert.Contains(t, refused.stderr, bugPlace)

	p.acceptFindings(t)
	assert.Zero(t, commit().status)
}

// runAction runs the step of action.yml in the way that the runner would.
func runAction(t *testing.T, workspace string, with map[string]string) outcome {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Env map[string]string
				Run string
			}
		}
	}
	require.NoError(t, yaml.Unmarshal([]byte(checktest.Read(t, filepath.Join(repository, "action.yml"))), &action))
	require.Len(t, action.Runs.Steps, 1)
	p := project{workspace, []string{"GITHUB_WORKSPACE=" + workspace, "GITHUB_ACTION_PATH=" + repository, "RUNNER_TEMP=" + scratch}}
	for variable, expression := range action.Runs.Steps[0].Env {
		input := strings.TrimPrefix(strings.Trim(expression, "${} "), "inputs.")
		require.Contains(t, action.Inputs, input)
		value, given := with[input]
		if !given {
			value = action.Inputs[input].Default
		}
		p.env = append(p.env, variable+"="+value)
	}
	return p.run(t, "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", action.Runs.Steps[0].Run)
}

func TestAction(t *testing.T) {
	workspace := t.TempDir()
	p := project{dir: filepath.Join(workspace, "service")}
	require.NoError(t, os.Rename(poolProject(t).dir, p.dir))

	got := runAction(t, workspace, map[string]string{"working-directory": "service"})
	assert.Equal(t, 1, got.status, got.stderr)
	assert.Contains(t, got.stdout, "::error file=service/pool/pool.go,line=14,")

	p.acceptFindings(t)
	got = runAction(t, workspace, map[string]string{"working-directory": "service", "baseline": baselineFile, "sarif-file": "out.sarif"})
	assert.Equal(t, outcome{}, got)
	assert.Empty(t, validSARIF(t, checktest.Read(t, filepath.Join(p.dir, "out.sarif"))).Results)
}

func TestActionDrawsOnlyNewFindingsInTheSummary(t *testing.T) {
	p, summary := poolProject(t), filepath.Join(t.TempDir(), "summary.md")
	t.Setenv("GITHUB_STEP_SUMMARY", summary)
	checktest.Write(t, summary, "An earlier step's.\n")
	got := runAction(t, p.dir, map[string]string{"summary": "true"})
	assert.Equal(t, 1, got.status, got.stderr)
	assert.Contains(t, got.stdout, "::error file=pool/pool.go,line=14,")
	assert.Regexp(t, "(?s)^An earlier step's.\n### error: .* at pool/pool.go.*```mermaid\nsequenceDiagram\n", checktest.Read(t, summary))

	p.acceptFindings(t)
	checktest.Write(t, summary, "")
	assert.Equal(t, outcome{}, runAction(t, p.dir, map[string]string{"summary": "true", "baseline": baselineFile}))
	assert.Empty(t, checktest.Read(t, summary))
}

// nestedProject has the bug in a module below another.
func nestedProject(t *testing.T) project {
	p := project{dir: checktest.Folder(t, "-- go.mod --\nmodule example.com/root\n-- root.go --\npackage root\n")}
	require.NoError(t, os.Rename(poolProject(t).dir, filepath.Join(p.dir, "service")))
	return p
}

func TestActionCoversNestedModules(t *testing.T) {
	workspace := nestedProject(t).dir
	got := runAction(t, workspace, nil)
	assert.Equal(t, 1, got.status, got.stderr)
	assert.Contains(t, got.stdout, "::error file=service/pool/pool.go,line=14,")

	got = runAction(t, workspace, map[string]string{"all-modules": "false"})
	assert.Zero(t, got.status)
	assert.Contains(t, got.stderr, "left out 1 nested module")
}

func TestEntryOfThePreCommitFramework(t *testing.T) {
	var hooks []struct{ Entry string }
	require.NoError(t, yaml.Unmarshal([]byte(checktest.Read(t, filepath.Join(repository, ".pre-commit-hooks.yaml"))), &hooks))
	assert.Contains(t, nestedProject(t).run(t, startuplint(t), strings.Fields(hooks[0].Entry)[1:]...).stdout, "service/"+bugPlace)
}

func TestEditorTaskReadsTheFindings(t *testing.T) {
	var file struct {
		Tasks []struct {
			Args           []string
			ProblemMatcher struct {
				Pattern struct {
					Regexp                      string
					File, Line, Column, Message int
				}
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(checktest.Read(t, filepath.Join(repository, "recipes", "tasks.json"))), &file))
	task, p := file.Tasks[0], nestedProject(t)
	want := p.standalone(t, "-all-modules")
	require.Len(t, want, 1)

	// An editor runs its tasks on a terminal, where traces follow each finding as they do with -v.
	printed := p.run(t, startuplint(t), append([]string{"-v"}, task.Args...)...)
	pattern := task.ProblemMatcher.Pattern
	var got []finding
	for _, m := range regexp.MustCompile("(?m)"+pattern.Regexp).FindAllStringSubmatch(printed.stdout+printed.stderr, -1) {
		got = append(got, finding{Place: m[pattern.File] + ":" + m[pattern.Line] + ":" + m[pattern.Column], Message: m[pattern.Message]})
	}
	assert.Equal(t, withoutTraces(want), got)
}
