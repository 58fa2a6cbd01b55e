//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"strings"
)

// editedSource has a function whose summary changes with each statement that it gains.
const editedSource = `package %s

// BenchmarkState is set by BenchmarkEdit.
var BenchmarkState int

// BenchmarkEdit is the function that the benchmark edits.
func BenchmarkEdit(ready chan int) {
%s}
`

// An edit changes one function, in a file that the benchmark has added. That puts none of the user's source at risk.
type edit struct {
	file, pkg  string
	statements int
}

// prepareEdit adds the file, before any tool has run.
func (b *bench) prepareEdit(ctx context.Context) error {
	patterns := b.patterns
	if b.edited != "" {
		patterns = []string{b.edited}
	}
	lines, err := b.goList(ctx, append([]string{"-f", "{{if .GoFiles}}{{.Name}} {{.Dir}}{{end}}"}, patterns...)...)
	if err != nil {
		return err
	}
	name, dir, _ := strings.Cut(lines[0], " ")
	file, err := os.CreateTemp(dir, "benchmark*edit.go")
	if err != nil {
		return err
	}
	b.edit = edit{file: file.Name(), pkg: name}
	if err := file.Close(); err != nil {
		return err
	}
	return b.edit.next()
}

func (e *edit) next() error {
	e.statements++
	body := strings.Repeat("\tBenchmarkState = <-ready\n", e.statements)
	return os.WriteFile(e.file, fmt.Appendf(nil, editedSource, e.pkg, body), 0o644)
}

func (e *edit) undo() {
	if e.file != "" {
		os.Remove(e.file)
	}
}
