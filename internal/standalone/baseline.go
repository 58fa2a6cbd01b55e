package standalone

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/baseline"
	"github.com/startuplint/startuplint/internal/load"
	"github.com/startuplint/startuplint/internal/output"
)

// readBaseline returns the entries of the file that is to be applied or rewritten.
func readBaseline(o options) ([]baseline.Entry, error) {
	switch {
	case o.baseline != "":
		entries, err := baseline.Read(o.baseline)
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("%w; create it with -write-baseline", err)
		}
		return entries, err
	case o.writeBaseline == "":
		return nil, nil
	}
	if info, err := os.Stat(o.writeBaseline); err == nil && info.IsDir() || filepath.Base(o.writeBaseline) == "..." {
		return nil, errors.New("-write-baseline takes the name of a file, before the packages")
	}
	entries, err := baseline.Read(o.writeBaseline)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, baseline.ErrEmpty) {
		return nil, fmt.Errorf("%w\nit was left as it is; to start afresh, remove it first", err)
	}
	return entries, nil
}

// applyBaseline drops the findings that are accepted, and mentions the entries that are no longer needed.
func (c Command) applyBaseline(o options, s *survey, accepted []baseline.Entry) {
	known, unmatched := baseline.Match(accepted, entriesOf(s.found))
	var fresh []finding
	for i, f := range s.found {
		if !known[i] {
			fresh = append(fresh, f)
		}
	}
	if o.verbose {
		c.say("the baseline hides %s", count(len(s.found)-len(fresh), "finding", "findings"))
	}
	s.found = fresh

	var stale []string
	covers := s.coverage()
	for _, e := range unmatched {
		if covers(e) {
			stale = append(stale, strings.TrimSpace(fmt.Sprintf("%s/%s: %s %s", e.Package, e.File, e.Check, e.Function)))
		}
	}
	if len(stale) > 0 {
		c.say("%s: %s a finding; -write-baseline drops what is stale:\n%s", output.Relative(o.dir, o.baseline),
			count(len(stale), "entry no longer matches", "entries no longer match"), strings.Join(stale, "\n"))
	}
}

// writeBaseline accepts all findings, unless the run failed. It keeps the earlier entries that the run could not judge,
// so that runs over some packages, modules or platforms add up.
func (c Command) writeBaseline(o options, s *survey, earlier []baseline.Entry) {
	name := output.Relative(o.dir, o.writeBaseline)
	if len(s.errors) > 0 {
		s.errors = append(s.errors, name+" was not written, because the run is incomplete")
		return
	}
	entries := entriesOf(s.found)
	_, unmatched := baseline.Match(earlier, entries)
	kept := slices.DeleteFunc(unmatched, s.coverage())
	if err := baseline.Write(o.writeBaseline, append(entries, kept...)); err != nil {
		s.errors = append(s.errors, err.Error())
		return
	}
	c.say("wrote %s to %s", count(len(entries), "finding", "findings"), name)
	if len(kept) > 0 {
		c.say("kept %s for packages, files or checks outside this run", count(len(kept), "entry", "entries"))
	}
	s.found = nil
}

// coverage returns a test of whether the run would have found an entry's finding, were it still there.
func (s *survey) coverage() func(baseline.Entry) bool {
	named := map[string]*load.Package{}
	modules := map[string]string{}
	for _, p := range s.graph.Packages {
		if p.Named && s.states[p].setup != nil {
			named[p.Path] = p
			if p.Module.Main {
				modules[p.Module.Path] = p.Module.Dir
			}
		}
	}
	return func(e baseline.Entry) bool {
		if p := named[e.Package]; p != nil {
			return len(p.Errors) == 0 && s.states[p].setup.on.Has(e.Check) && !slices.Contains(p.IgnoredFiles, e.File)
		}
		return deleted(e, modules)
	}
}

// deleted reports whether the entry's file is gone from one of the modules, which map their paths to their folders.
func deleted(e baseline.Entry, modules map[string]string) (gone bool) {
	for path, dir := range modules {
		if folder, ok := strings.CutPrefix(e.Package+"/", path+"/"); ok {
			if _, err := os.Stat(filepath.Join(dir, folder, e.File)); !errors.Is(err, fs.ErrNotExist) {
				return false
			}
			gone = true
		}
	}
	return gone
}
