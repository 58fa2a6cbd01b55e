package drivers

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/startuplint/startuplint/internal/checktest"
)

const baselineFile = ".startuplint-baseline.json"

func (p project) acceptFindings(t *testing.T) {
	require.Zero(t, p.run(t, startuplint(t), "-write-baseline="+baselineFile).status)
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
	p := poolProject(t)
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
