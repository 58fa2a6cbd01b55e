//go:build unix

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A bench holds what all measurements share. Its folders are absolute.
type bench struct {
	dir, bin, scratch string
	// buildCache holds the compiled packages, and no tool's results.
	buildCache string
	patterns   []string
	edited     string
	edit       edit
	// primed is the tool that has last run on the present caches.
	primed string
	runs   int
}

type measurement struct {
	wall, cpu time.Duration
	// peakBytes is the resident size of the largest process, where a tool runs several.
	peakBytes int64
	status    int
}

// longRun is the time from which one run averages out the noise by itself.
const longRun = 30 * time.Second

func (b *bench) median(ctx context.Context, tool, state string) (measurement, error) {
	var all []measurement
	for len(all) < b.runs && (len(all) == 0 || all[0].wall < longRun) {
		m, err := b.measure(ctx, tool, state)
		if err != nil {
			return measurement{}, err
		}
		all = append(all, m)
	}
	slices.SortFunc(all, func(a, b measurement) int { return cmp.Compare(a.wall, b.wall) })
	return all[len(all)/2], nil
}

// measure runs the tool with caches of its own, so that the user's are neither used nor disturbed.
func (b *bench) measure(ctx context.Context, tool, state string) (measurement, error) {
	caches := filepath.Join(b.scratch, "caches")
	if isFirstRun := state == "cold" || state == "warm"; isFirstRun || b.primed != tool {
		if err := os.RemoveAll(caches); err != nil {
			return measurement{}, err
		}
		if state == "warm" {
			if err := b.compile(ctx); err != nil {
				return measurement{}, err
			}
		}
		if state != "cold" {
			if err := b.copyBuildCache(filepath.Join(caches, "go")); err != nil {
				return measurement{}, err
			}
		}
		b.primed = tool
		if m, err := b.time(ctx, tool, caches); isFirstRun || err != nil {
			return m, err
		}
	}
	if state == "edit" {
		if err := b.edit.next(); err != nil {
			return measurement{}, err
		}
	}
	return b.time(ctx, tool, caches)
}

func (b *bench) commandLine(tool string) ([]string, error) {
	switch tool {
	case "standalone":
		return []string{filepath.Join(b.bin, "startuplint")}, nil
	case "list":
		return []string{"go", "list", "-deps"}, nil
	case "vettool":
		return []string{"go", "vet", "-vettool=" + filepath.Join(b.bin, "startuplint")}, nil
	case "vet":
		return []string{"go", "vet"}, nil
	case "staticcheck":
		return []string{filepath.Join(b.bin, "staticcheck")}, nil
	}
	self, err := os.Executable()
	return []string{self, "-floor"}, err
}

func (b *bench) time(ctx context.Context, tool, caches string) (measurement, error) {
	line, err := b.commandLine(tool)
	if err != nil {
		return measurement{}, err
	}
	cmd := b.command(ctx, filepath.Join(caches, "go"), append(line, b.patterns...)...)
	cmd.Env = append(cmd.Env, "STATICCHECK_CACHE="+filepath.Join(caches, "staticcheck"),
		"STARTUPLINT_CACHE="+filepath.Join(caches, "startuplint"))
	var stderr strings.Builder
	cmd.Stderr = &stderr
	start := time.Now()
	err = cmd.Run()
	wall := time.Since(start)
	if cmd.ProcessState == nil || !cmd.ProcessState.Exited() {
		return measurement{}, err
	}
	// A status of 1 may mean findings or a failed build, and a tool that fails early looks fast: let the reader judge.
	if err != nil && stderr.Len() > 0 {
		log.Printf("%s said: %.300s", tool, stderr.String())
	}
	state := cmd.ProcessState
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return measurement{wall, state.UserTime() + state.SystemTime(), peak, state.ExitCode()}, nil
}

func (b *bench) command(ctx context.Context, goCache string, line ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, line[0], line[1:]...)
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), "GOCACHE="+goCache)
	return cmd
}

// goList returns the lines that `go list` prints.
func (b *bench) goList(ctx context.Context, args ...string) ([]string, error) {
	cmd := b.command(ctx, b.buildCache, append([]string{"go", "list"}, args...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	if len(out) == 0 {
		return nil, errors.New("no packages match")
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n"), nil
}

// compile fills the build cache as building the packages and their tests would.
func (b *bench) compile(ctx context.Context) error {
	_, err := b.goList(ctx, append([]string{"-e", "-export", "-test"}, b.patterns...)...)
	return err
}

func (b *bench) copyBuildCache(goCache string) error {
	return filepath.WalkDir(b.buildCache, func(path string, entry fs.DirEntry, err error) error {
		target := filepath.Join(goCache, strings.TrimPrefix(path, b.buildCache))
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(target, 0o755)
		case strings.HasSuffix(path, "-d") && os.Link(path, target) == nil:
			// An output is named by its content and never rewritten, so it can be shared.
			return nil
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(target, content, 0o644)
	})
}
