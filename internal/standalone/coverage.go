package standalone

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/baseline"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/load"
)

// A coverage tells whether a run would have found a baseline's entry, were its mistake still there.
type coverage struct {
	states   map[*load.Package]*state
	packages map[string]*load.Package
	// modules has the folders of the main modules, by path.
	modules map[string]string
	// unknown has the functions that take part in an unknown verdict on a subject.
	unknown map[subjectIn]bool
}

type subjectIn struct{ subject, pkg, function string }

func (s *survey) coverage() coverage {
	c := coverage{s.states, map[string]*load.Package{}, map[string]string{}, map[subjectIn]bool{}}
	for _, p := range s.graph.Packages {
		c.packages[p.Path] = p
		if p.Named && p.Module.Main {
			c.modules[p.Module.Path] = p.Module.Dir
		}
	}
	for _, thing := range s.things() {
		for _, use := range thing.Uses {
			if use.Verdict == check.Unknown {
				c.unknown[subjectIn{thing.Subject, use.Package, use.Function}] = true
			}
		}
	}
	return c
}

// unjudged returns the part of an entry about which the run says nothing, if there is one.
func (c coverage) unjudged(left baseline.Leftover) (_ baseline.Entry, ok bool) {
	e := left.Entry
	switch {
	case !c.reaches(e):
		return left.Whole, true
	case e.Uses == nil:
		// The finding may have moved to an importer that was not named.
		return e, !left.Needed && c.unknown[subjectIn{e.Subject, e.Package, e.Function}]
	}
	e.Uses = slices.DeleteFunc(e.Uses, func(use baseline.Use) bool {
		return !c.leavesOut(use.Package, use.File) && !c.unknown[subjectIn{use.Subject, use.Package, use.Function}]
	})
	return e, len(e.Uses) > 0
}

// reaches reports whether the entry's check ran on its file, or the file is gone.
func (c coverage) reaches(e baseline.Entry) bool {
	p := c.packages[e.Package]
	if state := c.states[p]; state != nil && state.setup != nil {
		return len(p.Errors) == 0 && state.setup.on.Has(e.Check) && !c.leavesOut(e.Package, e.File)
	}
	return c.deleted(e)
}

// leavesOut reports whether build constraints keep a file out of the run.
func (c coverage) leavesOut(pkg, file string) bool {
	p := c.packages[pkg]
	return p != nil && slices.Contains(p.IgnoredFiles, file)
}

// deleted reports whether the entry's file is gone from one of the main modules.
func (c coverage) deleted(e baseline.Entry) (gone bool) {
	for path, dir := range c.modules {
		if folder, ok := strings.CutPrefix(e.Package+"/", path+"/"); ok {
			if _, err := os.Stat(filepath.Join(dir, folder, e.File)); !errors.Is(err, fs.ErrNotExist) {
				return false
			}
			gone = true
		}
	}
	return gone
}
