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
	"slices"
	"strings"
)

// listed holds the fields of `go list -json` that the loader reads. Asking for no others spares the go command most
// of its work. go/packages is not used because it does not tell cgo files apart without running cgo on them all.
type listed struct {
	ImportPath      string
	Dir             string
	GoFiles         []string
	CgoFiles        []string
	CompiledGoFiles []string
	IgnoredGoFiles  []string
	Imports         []string
	ImportMap       map[string]string
	Standard        bool
	DepOnly         bool
	Module          *Module
	Error           *struct{ Pos, Err string }
}

const listedFields = "ImportPath,Dir,GoFiles,CgoFiles,IgnoredGoFiles,Imports,ImportMap,Standard,DepOnly,Module,Error"

// A Module is the module of a package, as `go list` describes it.
type Module struct {
	Path, Version, Dir, GoVersion string
	Main                          bool
}

// environment holds the variables of `go env` that the loader reads.
type environment struct{ GOARCH, GOMOD, GOWORK string }

func (e environment) outsideModule() bool {
	return e.GOMOD == os.DevNull && (e.GOWORK == "" || e.GOWORK == "off")
}

func (c Config) environment(ctx context.Context) (environment, error) {
	var env environment
	stdout, _, err := c.runGo(ctx, "env", "-json", "GOARCH", "GOMOD", "GOWORK")
	if err != nil {
		return env, err
	}
	return env, json.Unmarshal(stdout, &env)
}

// list runs `go list`, and returns its packages and its warnings about patterns that match nothing.
func (c Config) list(ctx context.Context, flags, patterns []string) (all []listed, unmatched []error, err error) {
	args := []string{"list", "-e", "-pgo=off", "-buildvcs=false"}
	if c.Tags != "" {
		args = append(args, "-tags="+c.Tags)
	}
	stdout, stderr, err := c.runGo(ctx, slices.Concat(args, flags, []string{"--"}, patterns)...)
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

func (c Config) runGo(ctx context.Context, args ...string) (stdout []byte, stderr string, err error) {
	var messages strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = c.Dir, &messages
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
