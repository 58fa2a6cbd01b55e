package drivers

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	// The binaries are built from these, so a change to them must void go test's cached results.
	_ "github.com/startuplint/startuplint/internal/standalone"
	_ "github.com/startuplint/startuplint/internal/vet"
	_ "github.com/startuplint/startuplint/plugin"
)

// repository and scratch are absolute. Scratch holds the binaries and the linters' caches.
var repository, scratch string

func TestMain(m *testing.M) {
	var err error
	if repository, err = filepath.Abs("../.."); err != nil {
		log.Fatal(err)
	}
	if scratch, err = os.MkdirTemp("", "drivers"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	if err := os.Setenv("STARTUPLINT_CACHE", filepath.Join(scratch, "results")); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// binary returns a function that builds a command on first use and returns its path.
func binary(dir, pkg string) func(*testing.T) string {
	build := sync.OnceValue(func() error {
		if out, err := exec.Command("go", "-C", dir, "build", "-o", scratch, pkg).CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
		return nil
	})
	return func(t *testing.T) string {
		require.NoError(t, build())
		return filepath.Join(scratch, filepath.Base(pkg))
	}
}

var (
	startuplint  = binary("../..", "./cmd/startuplint")
	golangciLint = binary(".", "./golangci")
)

// A project is a folder to run in, with what to add to the environment.
type project struct {
	dir string
	env []string
}

type outcome struct {
	status         int
	stdout, stderr string
}

func (p project) run(t *testing.T, program string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = p.dir, &stdout, &stderr
	cmd.Env = slices.Concat(cmd.Environ(), []string{"GOLANGCI_LINT_CACHE=" + filepath.Join(scratch, "cache")}, p.env)
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		require.NoError(t, err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// A finding holds what every driver can tell. Its place is "file:line:column", relative to the project.
type finding struct {
	Place, Message string
	// Trace has a line for each step. golangci-lint shows none.
	Trace string
}

func (f finding) check() string {
	return strings.Trim(f.Message[strings.LastIndexByte(f.Message, '('):], "()")
}

func (f finding) folder() string { return filepath.Dir(f.Place) }

func (p project) relative(place string) string {
	return strings.TrimPrefix(place, p.dir+string(filepath.Separator))
}

func sorted(found []finding) []finding {
	slices.SortFunc(found, func(a, b finding) int { return strings.Compare(a.Place+a.Message, b.Place+b.Message) })
	return found
}

func withoutTraces(found []finding) []finding {
	found = slices.Clone(found)
	for i := range found {
		found[i].Trace = ""
	}
	return found
}

// A driver takes flags and patterns as its own command does.
type driver func(project, *testing.T, ...string) []finding

var drivers = map[string]driver{"standalone": project.standalone, "vet": project.vet, "golangci-lint": project.golangci}

// leftOut matches the lines with which a sound run counts what it does not show.
var leftOut = regexp.MustCompile(`(?m)^startuplint: .*; (-severity=note shows|startuplint map says) .*\n`)

func (p project) standalone(t *testing.T, args ...string) (found []finding) {
	t.Helper()
	got := p.run(t, startuplint(t), append([]string{"-format=json"}, args...)...)
	require.Empty(t, leftOut.ReplaceAllString(got.stderr, ""))
	type step struct {
		File, Note string
		Line       int
	}
	var report struct {
		Findings []struct {
			File, Message string
			Line, Column  int
			Trace         []step
		}
	}
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &report))
	for _, f := range report.Findings {
		trace := ""
		for _, s := range f.Trace {
			trace += fmt.Sprintf("%s:%d: %s\n", s.File, s.Line, s.Note)
		}
		found = append(found, finding{fmt.Sprintf("%s:%d:%d", f.File, f.Line, f.Column), f.Message, trace})
	}
	require.Equal(t, min(len(found), 1), got.status)
	return sorted(found)
}

func (p project) vet(t *testing.T, args ...string) (found []finding) {
	t.Helper()
	got := p.run(t, "go", append([]string{"vet", "-vettool=" + startuplint(t), "-json"}, args...)...)
	require.Zero(t, got.status, got.stderr)
	type diagnostic struct {
		Posn, Message string
		Related       []diagnostic
	}
	for decoder := json.NewDecoder(strings.NewReader(got.stdout)); decoder.More(); {
		var packages map[string]map[string][]diagnostic
		require.NoError(t, decoder.Decode(&packages), got.stdout)
		for _, analyzers := range packages {
			for _, diagnostics := range analyzers {
				for _, d := range diagnostics {
					trace := ""
					for _, s := range d.Related {
						trace += fmt.Sprintf("%s: %s\n", p.relative(s.Posn[:strings.LastIndexByte(s.Posn, ':')]), s.Message)
					}
					found = append(found, finding{p.relative(d.Posn), d.Message, trace})
				}
			}
		}
	}
	return sorted(found)
}

// runGolangci uses the recipe's configuration, unless the project has its own.
func (p project) runGolangci(t *testing.T, args ...string) outcome {
	t.Helper()
	config := filepath.Join(p.dir, ".golangci.yml")
	if _, err := os.Stat(config); err != nil {
		config = filepath.Join(repository, "recipes", ".golangci.yml")
	}
	return p.run(t, golangciLint(t), append([]string{
		"run", "--config=" + config, "--enable-only=startuplint", "--allow-parallel-runners", "--show-stats=false",
		"--path-mode=abs", "--output.json.path=stdout",
	}, args...)...)
}

func (p project) golangci(t *testing.T, args ...string) (found []finding) {
	t.Helper()
	got := p.runGolangci(t, args...)
	var report struct {
		Issues []struct {
			Text string
			Pos  struct {
				Filename     string
				Line, Column int
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &report), got.stderr)
	for _, issue := range report.Issues {
		place := fmt.Sprintf("%s:%d:%d", p.relative(issue.Pos.Filename), issue.Pos.Line, issue.Pos.Column)
		found = append(found, finding{Place: place, Message: issue.Text})
	}
	require.Equal(t, min(len(found), 1), got.status, got.stderr)
	return sorted(found)
}

// checksByFolder returns the checks that were reported in each folder, sorted.
func checksByFolder(found []finding) map[string][]string {
	checks := map[string][]string{}
	for _, f := range found {
		checks[f.folder()] = append(checks[f.folder()], f.check())
		slices.Sort(checks[f.folder()])
	}
	return checks
}
