package standalone

import (
	"bytes"
	"encoding/gob"
	"errors"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/internal/cache"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/load"
)

// facts holds those of one package.
type facts map[reflect.Type]analysis.Fact

// A layered fact passes on the facts of some imports. Stored whole, a large program would be in the cache once for each
// package that uses it.
type layered interface {
	Own() (own analysis.Fact, imports []string)
	Include(imported []analysis.Fact)
	Unpack()
}

// storedFacts are a package's facts as the cache has them. They outlast the package's release.
type storedFacts struct {
	digest func() (cache.Digest, error)
	decode func() (facts, error)
}

// A factHeader comes before each stored fact.
type factHeader struct {
	// Type is a place in factTypes.
	Type int
	// LeftOut stands for what a layered fact passes on, so that the bytes change whenever that does.
	LeftOut cache.Digest
}

func (d *driver) store(p *load.Package, read func() ([]byte, error)) *storedFacts {
	read = sync.OnceValues(read)
	return &storedFacts{
		digest: sync.OnceValues(func() (cache.Digest, error) {
			data, err := read()
			return cache.Sum(data), err
		}),
		decode: sync.OnceValues(func() (facts, error) {
			data, err := read()
			if err != nil {
				return nil, err
			}
			return d.decodeFacts(p, data)
		}),
	}
}

// importedFacts returns the facts of a package's imports, by path.
func (d *driver) importedFacts(p *load.Package) (all map[string]facts, err error) {
	all = map[string]facts{}
	for imported := range p.Imports() {
		switch s := d.states[imported]; {
		case s == nil:
		case imported.Cached:
			if all[imported.Path], err = s.stored.decode(); err != nil {
				return nil, err
			}
		default:
			all[imported.Path] = s.facts
		}
	}
	return all, nil
}

// unpackAhead decodes the summaries that a package takes from the cache. After an edit that gives work to an idle core.
func (d *driver) unpackAhead(p *load.Package) {
	var metAgain error // by the analyzer that needs the fact
	defer check.Recover(&metAgain)
	for imported := range p.Imports() {
		if s := d.states[imported]; s != nil && imported.Cached {
			theirs, _ := s.stored.decode()
			for _, fact := range theirs {
				if packed, ok := fact.(layered); ok {
					packed.Unpack()
				}
			}
		}
	}
}

// storedBy returns the stored facts of some of a package's imports, in the order of their paths.
func (d *driver) storedBy(p *load.Package, paths []string) []*storedFacts {
	stored := make([]*storedFacts, len(paths))
	for imported := range p.Imports() {
		if i := slices.Index(paths, imported.Path); i >= 0 {
			stored[i] = d.states[imported].stored
		}
	}
	return stored
}

// factTypes returns the types of the prerequisites' facts, in a fixed order.
func (d *driver) factTypes() (all []reflect.Type) {
	for _, a := range d.prerequisites {
		for _, fact := range a.FactTypes {
			all = append(all, reflect.TypeOf(fact))
		}
	}
	return all
}

func (d *driver) encodeFacts(p *load.Package) ([]byte, error) {
	var out bytes.Buffer
	encoder := gob.NewEncoder(&out)
	for i, t := range d.factTypes() {
		fact := d.states[p].facts[t]
		if fact == nil {
			continue
		}
		var imports []string
		if whole, ok := fact.(layered); ok {
			fact, imports = whole.Own()
		}
		var leftOut cache.Key
		for _, theirs := range d.storedBy(p, imports) {
			digest, err := theirs.digest()
			if err != nil {
				return nil, err
			}
			leftOut.AddDigest(digest)
		}
		if err := errors.Join(encoder.Encode(factHeader{i, leftOut.Digest()}), encoder.Encode(fact)); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

func (d *driver) decodeFacts(p *load.Package, data []byte) (facts, error) {
	all, in := facts{}, bytes.NewReader(data)
	for decoder := gob.NewDecoder(in); in.Len() > 0; {
		var header factHeader
		if err := decoder.Decode(&header); err != nil {
			return nil, err
		}
		t := d.factTypes()[header.Type]
		all[t] = reflect.New(t.Elem()).Interface().(analysis.Fact)
		if err := decoder.Decode(all[t]); err != nil {
			return nil, err
		}
		if own, ok := all[t].(layered); ok {
			if err := d.complete(p, own); err != nil {
				return nil, err
			}
		}
	}
	return all, nil
}

// complete gives a decoded fact what it passes on.
func (d *driver) complete(p *load.Package, fact layered) error {
	_, imports := fact.Own()
	var imported []analysis.Fact
	for _, stored := range d.storedBy(p, imports) {
		theirs, err := stored.decode()
		if err != nil {
			return err
		}
		imported = append(imported, theirs[reflect.TypeOf(fact)])
	}
	fact.Include(imported)
	return nil
}
