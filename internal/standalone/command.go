// Package standalone is the startuplint command when it runs by itself, and not under go vet.
// It knows the analyzers only as a check.Suite, and never exits or changes the working directory.
package standalone

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
	"github.com/startuplint/startuplint/internal/spelling"
)

// A Status is the command's exit status.
type Status int

// A broken run is Failed whatever it found, so that it never looks clean.
const (
	Clean    Status = 0
	Findings Status = 1
	Failed   Status = 2
)

// A Command is one invocation.
type Command struct {
	Suite          check.Suite
	Stdout, Stderr Stream
	Getenv         func(string) string
	// CacheDir is where results are kept unless the user says otherwise. If it is empty, they are not kept.
	CacheDir string
}

// A Stream is standard output or standard error.
type Stream struct {
	io.Writer
	Terminal bool
}

// Run carries out the arguments, which do not include the program's name.
func (c Command) Run(ctx context.Context, args []string) Status {
	status, err := c.dispatch(ctx, args)
	if errors.Is(err, flag.ErrHelp) {
		_, err = io.WriteString(c.Stdout, usage)
		status = Clean
	}
	if err != nil {
		c.say("%v", err)
		return Failed
	}
	return status
}

func (c Command) dispatch(ctx context.Context, args []string) (_ Status, err error) {
	defer check.Recover(&err)
	o, err := parseOptions(args)
	if err != nil {
		return Failed, err
	}
	if o.mapping {
		return c.printMap(ctx, o)
	}
	switch rest := o.patterns[1:]; o.patterns[0] {
	case "help":
		return Clean, flag.ErrHelp
	case "version":
		if len(rest) > 0 {
			return Failed, errors.New("version takes no arguments")
		}
		_, err := fmt.Fprintf(c.Stdout, "startuplint %s %s %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		return Clean, err
	case "explain":
		return Clean, c.explain(rest)
	}
	return c.lint(ctx, o)
}

func (c Command) explain(names []string) error {
	if len(names) == 0 {
		_, err := io.WriteString(c.Stdout, output.List())
		return err
	}
	var texts []string
	for _, name := range names {
		before := len(texts)
		for _, entry := range check.Catalog() {
			if name == string(entry.ID) || name == entry.Analyzer {
				texts = append(texts, output.Explanation(entry))
			}
		}
		if len(texts) == before {
			return spelling.Unknown("check", name, check.IDs())
		}
	}
	_, err := io.WriteString(c.Stdout, strings.Join(texts, "\n\n"))
	return err
}

// say writes a message to standard error. Errors quote source, so none of its lines may pass for a CI runner's command.
func (c Command) say(format string, args ...any) {
	lines := strings.Split(strings.TrimRight(fmt.Sprintf(format, args...), "\n"), "\n")
	for i, line := range lines {
		lines[i] = strings.ReplaceAll(strings.TrimSpace(output.Printable(line)), "##[", "## [")
		if strings.HasPrefix(lines[i], "::") {
			lines[i] = `\` + lines[i]
		}
	}
	fmt.Fprintf(c.Stderr, "startuplint: %s\n", strings.Join(lines, "\n\t"))
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

var count = output.Count
