package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A run is what the linter found in one commit of a repository.
type run struct {
	repository, commit string
	Findings           []finding
}

type finding struct {
	place
	Check, Severity, Message string
	Uses                     []place
}

type place struct {
	File string
	Line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.File, p.Line) }

// readRun reads an argument of the form REPOSITORY@COMMIT=FILE.
func readRun(argument string) (run, error) {
	name, file, _ := strings.Cut(argument, "=")
	repository, commit, _ := strings.Cut(name, "@")
	if commit == "" || file == "" {
		return run{}, fmt.Errorf("%q is not of the form REPOSITORY@COMMIT=RUN.json", argument)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return run{}, err
	}
	r := run{repository: repository, commit: commit}
	if err := json.Unmarshal(text, &r); err != nil {
		return run{}, fmt.Errorf("%s: %w", file, err)
	}
	return r, nil
}

// has reports whether a label is for this run. Either commit may be cut short.
func (r run) has(l label) bool {
	return l.repository == r.repository && (strings.HasPrefix(r.commit, l.commit) || strings.HasPrefix(l.commit, r.commit))
}

// has reports whether a label of the same run is for this finding.
func (f finding) has(l label) bool {
	// A file outside the module is labelled by the end of its path, which is the same on every machine.
	isAt := func(p place) bool { return strings.HasSuffix("/"+p.String(), "/"+l.place) }
	return l.check == f.Check && (isAt(f.place) || slices.ContainsFunc(f.Uses, isAt))
}
