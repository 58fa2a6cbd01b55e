package standalone

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/startuplint/startuplint/internal/cache"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/load"
	"github.com/startuplint/startuplint/internal/output"
)

const (
	// cacheVariable is the default of -cache.
	cacheVariable = "STARTUPLINT_CACHE"
	cacheOff      = "off"
)

// openCache returns nil if the run is to do without. Only a folder that the user has named must be usable.
func (c Command) openCache(o options) (*cache.Cache, error) {
	named := o.cache
	if named == "" && c.Getenv != nil {
		named = c.Getenv(cacheVariable)
	}
	switch {
	case named == cacheOff, cmp.Or(named, c.CacheDir) == "":
		return nil, nil
	case named == "":
		opened, err := cache.Open(c.CacheDir)
		if err != nil && o.verbose {
			c.say("running without a cache: %v", err)
		}
		return opened, nil
	case filepath.IsAbs(named):
	case o.cache != "":
		named = filepath.Join(o.dir, named)
	default:
		return nil, fmt.Errorf("%s must be %q or an absolute path, not %q", cacheVariable, cacheOff, named)
	}
	opened, err := cache.Open(named)
	if err != nil {
		return nil, fmt.Errorf("opening the cache: %w", err)
	}
	return opened, nil
}

// A savedResult is what the cache keeps of a state. It holds only what gob encodes.
type savedResult struct {
	Found    []savedFinding
	Gaps     []check.Gap
	Things   []check.Thing
	Launches []check.Event
}

type savedFinding struct {
	Finding output.Finding
	Edited  map[string][]byte
}

// gob numbers types in the order in which a process first meets them. Meeting these now keeps the bytes of a fact from
// depending on whether a result was saved before it.
func init() {
	encoder := gob.NewEncoder(io.Discard)
	if err := errors.Join(encoder.Encode(savedResult{}), encoder.Encode(factHeader{})); err != nil {
		panic(err)
	}
}

// Settings implements load.CachingVisitor.
func (d *driver) Settings(p *load.Package) string {
	if setup := d.states[p].setup; setup != nil {
		return fmt.Sprintf("%#v, things in full: %t", setup.settings, d.mapping)
	}
	return "facts only"
}

// Save implements load.CachingVisitor.
func (d *driver) Save(p *load.Package) (result, facts []byte, err error) {
	s := d.states[p]
	if facts, err = d.encodeFacts(p); err != nil {
		return nil, nil, err
	}
	s.stored = d.store(p, func() ([]byte, error) { return facts, nil })
	if len(s.found)+len(s.gaps)+len(s.things)+len(s.launches) == 0 {
		return nil, facts, nil
	}
	saved := savedResult{Gaps: s.gaps, Things: s.things, Launches: s.launches}
	for _, f := range s.found {
		saved.Found = append(saved.Found, savedFinding{f.Finding, f.edited})
	}
	var out bytes.Buffer
	err = gob.NewEncoder(&out).Encode(saved)
	return out.Bytes(), facts, err
}

// Restore implements load.CachingVisitor.
func (d *driver) Restore(p *load.Package, result []byte, facts func() ([]byte, error)) error {
	var saved savedResult
	if len(result) > 0 {
		if err := gob.NewDecoder(bytes.NewReader(result)).Decode(&saved); err != nil {
			return err
		}
	}
	s := d.states[p]
	s.gaps, s.things, s.launches = saved.Gaps, saved.Things, saved.Launches
	for _, f := range saved.Found {
		s.found = append(s.found, finding{Finding: f.Finding, pkg: p.Path, edited: f.Edited})
	}
	s.stored = d.store(p, facts)
	return nil
}
