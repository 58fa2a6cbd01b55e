package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"
)

// listed holds the fields of `go list -json` that the loader reads. Asking for no others spares the go command most
// of its work. go/packages is not used because it does not tell cgo files apart without running cgo on them all.
type listed struct {
	ImportPath      string
	Dir             string
	GoFiles         []string
	CgoFiles        []string
	CFiles, HFiles  []string
	CompiledGoFiles []string
	IgnoredGoFiles  []string
	Imports         []string
	ImportMap       map[string]string
	Standard        bool
	DepOnly         bool
	Module          *Module
	Error           *struct{ Pos, Err string }
}

const listedFields = "ImportPath,Dir,GoFiles,CgoFiles,CFiles,HFiles,IgnoredGoFiles,Imports,ImportMap,Standard,DepOnly,Module,Error"

// orphanTime is how long the children of a go command that was killed may keep its output open.
const orphanTime = 5 * time.Second

// A Module is the module of a package, as `go list` describes it.
type Module struct {
	Path, Version, Dir, GoVersion string
	Main                          bool
}

// A project is one module or workspace, as the go command sees it from a folder.
type project struct {
	dir, tags string
	patterns  []string
	// setenv is added to the go command's environment.
	setenv []string

	env      environment
	overlay  overlay
	packages map[string]*Package
}

// environment holds the variables of `go env` that the loader reads.
type environment struct{ GOARCH, GOOS, GOVERSION, GOFLAGS, GOMOD, GOWORK, GOENV, GOTMPDIR, CC string }

func (e environment) outsideModule() bool {
	inWorkspace := e.GOWORK != "" && e.GOWORK != "off"
	return e.GOMOD == os.DevNull && !inWorkspace
}

// isIn reports whether dir is the root of the module that holds the working directory.
func (proj *project) isIn(dir string) bool { return proj.env.GOMOD == filepath.Join(dir, "go.mod") }

func (proj *project) readEnvironment(ctx context.Context) error {
	args := []string{"env", "-json"}
	for field := range reflect.TypeFor[environment]().Fields() {
		args = append(args, field.Name)
	}
	stdout, _, err := proj.runGo(ctx, nil, args...)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(stdout, &proj.env); err != nil {
		return fmt.Errorf("reading the output of go env: %w", err)
	}
	proj.overlay, err = readOverlay(proj.dir, proj.env.GOFLAGS)
	return err
}

// list runs `go list`, and returns its packages and its warnings about patterns that match nothing.
func (proj *project) list(ctx context.Context, flags, patterns, setenv []string) (all []listed, unmatched []error, err error) {
	args := []string{"list", "-e", "-pgo=off", "-buildvcs=false"}
	if proj.tags != "" {
		args = append(args, "-tags="+proj.tags)
	}
	stdout, stderr, err := proj.runGo(ctx, setenv, slices.Concat(args, flags, []string{"--"}, patterns)...)
	if err != nil {
		return nil, nil, err
	}
	for line := range strings.Lines(stderr) {
		if line = strings.TrimSpace(line); strings.HasSuffix(line, "matched no packages") {
			unmatched = append(unmatched, errors.New(strings.TrimPrefix(line, "go: warning: ")))
		}
	}
	for decoder := json.NewDecoder(bytes.NewReader(stdout)); ; {
		var p listed
		if err := decoder.Decode(&p); err == io.EOF {
			return all, unmatched, nil
		} else if err != nil {
			return nil, nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		all = append(all, p)
	}
}

func (proj *project) runGo(ctx context.Context, setenv []string, args ...string) (stdout []byte, stderr string, err error) {
	var messages strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = proj.dir, &messages
	cmd.Env = slices.Concat(cmd.Environ(), proj.setenv, setenv)
	cmd.WaitDelay = orphanTime
	if stdout, err = cmd.Output(); err == nil {
		return stdout, messages.String(), nil
	}
	if cause := strings.TrimSpace(messages.String()); cause != "" {
		return nil, "", errors.New(cause)
	}
	return nil, "", fmt.Errorf("running go %s: %w", args[0], err)
}

// problem returns the go command's complaint about the package, if any. Positions are relative to dir.
func (l listed) problem(dir string) error {
	switch {
	case l.Error == nil:
		return nil
	case l.Error.Pos == "":
		return errors.New(strings.TrimSpace(l.Error.Err))
	}
	return fmt.Errorf("%s: %s", inFolder(dir, l.Error.Pos), strings.TrimSpace(l.Error.Err))
}

func inFolder(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}
