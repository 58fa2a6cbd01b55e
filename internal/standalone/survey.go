package standalone

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/startuplint/startuplint/internal/baseline"
	"github.com/startuplint/startuplint/internal/cache"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/load"
	"github.com/startuplint/startuplint/internal/output"
)

// errorsShown bounds the errors listed for one package. Later ones mostly follow from the first.
const errorsShown = 5

// A survey is the outcome of analyzing the named packages.
type survey struct {
	graph  *load.Graph
	states map[*load.Package]*state
	// found is sorted. It has the notes that are hidden too, until dropHidden.
	found []finding
	// errors has one message for each pattern or package that failed.
	errors []string
}

func (c Command) survey(ctx context.Context, o options) (*survey, error) {
	results, err := c.openCache(o)
	if err != nil {
		return nil, err
	}
	if results != nil {
		defer results.Trim()
	}
	s, err := c.surveyWith(ctx, o, results)
	if errors.Is(err, cache.ErrLost) {
		return c.surveyWith(ctx, o, results.WriteOnly())
	}
	return s, err
}

func (c Command) surveyWith(ctx context.Context, o options, results *cache.Cache) (*survey, error) {
	setups := setups{c.Suite, o, map[string]*setup{}}
	// A mistake in the settings should not take a whole load to show.
	top, err := setups.of(o.dir)
	if err != nil {
		return nil, err
	}
	start := time.Now()
	progress := showProgress(c.Stderr)
	defer progress.stop()
	graph, err := load.List(ctx, load.Config{
		Dir: o.dir, Tags: o.tags, Patterns: o.patterns, AllModules: o.allModules, Excludes: top.settings.Excludes,
	})
	if err != nil {
		return nil, err
	}
	listed := time.Now()
	progress.expect(len(graph.Packages))
	d := &driver{
		prerequisites: c.Suite.Prerequisites(), states: map[*load.Package]*state{}, progress: progress, mapping: o.needsTimeline(),
		inAnalysis: semaphore.NewWeighted(maxOpsInAnalysis),
	}
	for _, p := range graph.Packages {
		if p.Bodies {
			d.states[p] = &state{facts: facts{}}
		}
		if p.Named && p.Dir != "" {
			if d.states[p].setup, err = setups.of(p.Dir); err != nil {
				return nil, err
			}
		}
	}
	if err := graph.WalkCached(ctx, d, results); err != nil {
		return nil, err
	}
	progress.stop()

	s := &survey{graph: graph, states: d.states}
	s.collect(o)
	c.mentionLeftOut(o, graph.LeftOut)
	if o.verbose {
		c.say("listed %s in %v; checked them, %d with function bodies and %d from the cache, in %v",
			count(len(graph.Packages), "package", "packages"), listed.Sub(start).Round(time.Millisecond),
			len(d.states), s.cached(), time.Since(listed).Round(time.Millisecond))
	}
	return s, nil
}

func (c Command) mentionLeftOut(o options, modules []string) {
	if len(modules) == 0 {
		return
	}
	names := make([]string, len(modules))
	for i, dir := range modules {
		names[i] = output.Relative(o.dir, dir)
	}
	c.say("left out %s, which -all-modules takes in: %s",
		count(len(names), "nested module", "nested modules"), strings.Join(names, ", "))
}

func (s *survey) cached() (packages int) {
	for _, p := range s.graph.Packages {
		if p.Cached {
			packages++
		}
	}
	return packages
}

func (s *survey) collect(o options) {
	for _, err := range s.graph.Unmatched {
		s.errors = append(s.errors, err.Error())
	}
	for _, p := range s.graph.Packages {
		if len(p.Errors) > 0 {
			s.errors = append(s.errors, shorten(o.dir, s.describe(p, o.verbose)))
		}
		if state := s.states[p]; state != nil {
			for _, f := range state.found {
				f.setup = state.setup
				s.found = append(s.found, f)
			}
		}
	}
	slices.SortStableFunc(s.found, compareFindings)
	names := baseline.Fingerprinter{}
	for i, f := range s.found {
		s.found[i].Fingerprint = names.Next(f.pkg, f.Finding.Finding)
	}
}

// dropHidden leaves the findings that are to be shown, and returns how many there were besides.
func (s *survey) dropHidden() int {
	all := len(s.found)
	s.found = slices.DeleteFunc(s.found, func(f finding) bool { return !f.shown() })
	return all - len(s.found)
}

func (s *survey) findings() (all []output.Finding) {
	for _, f := range s.found {
		all = append(all, f.Finding)
	}
	return all
}

// gaps returns the gaps of all packages, sorted and each once.
func (s *survey) gaps() (all []check.Gap) {
	for _, state := range s.states {
		all = append(all, state.gaps...)
	}
	slices.SortFunc(all, func(a, b check.Gap) int {
		return cmp.Or(a.Position.Compare(b.Position), cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Function, b.Function))
	})
	return slices.Compact(all)
}

// describe names a broken package and its causes.
func (s *survey) describe(p *load.Package, verbose bool) string {
	lines := []string{p.Path + " was not analyzed:"}
	if state := s.states[p]; state != nil && state.visited {
		lines[0] = "the analysis of " + p.Path + " failed:"
	} else if !p.Named {
		lines[0] = "dependency " + p.Path + " does not load:"
	}
	for i, err := range p.Errors {
		if i == errorsShown && !verbose {
			lines = append(lines, fmt.Sprintf("and %d more; -v shows them", len(p.Errors)-i))
			break
		}
		lines = append(lines, err.Error())
		if fault, ok := errors.AsType[*check.Fault](err); ok {
			if verbose {
				lines = append(lines, fault.Stack)
			} else {
				lines = append(lines, "this is a bug in startuplint; -v shows the details for a report")
			}
		}
	}
	return strings.Join(lines, "\n")
}

// shorten makes the paths that start the lines of a message relative to dir.
func shorten(dir, message string) string {
	prefix := "\n" + strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator)
	return strings.ReplaceAll("\n"+message, prefix, "\n")[1:]
}
