package load

import (
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/startuplint/startuplint/internal/cache"
)

// digests open the cache's entry for a package. The visitor's result follows them.
type digests struct {
	// Data and Facts name blobs, which are read only if an importer has to be redone.
	Data, Facts cache.Digest
	// API covers the export data of the package and of all that this refers to.
	API cache.Digest
}

// A memo lets a walk pass over a package whose source, and whose imports' API and facts, are those of an earlier one.
type memo struct {
	cache    *cache.Cache
	contents *cache.Contents
	visitor  CachingVisitor
	// tool is the digest of the running program.
	tool cache.Digest
}

func newMemo(c *cache.Cache, config Config, v CachingVisitor) (*memo, error) {
	name := append([]string{config.Dir, config.Tags, strconv.FormatBool(config.AllModules)}, config.Patterns...)
	m := &memo{cache: c, contents: c.Contents(name...), visitor: v}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	stamp := cache.StampOf([]string{self})
	var known bool
	if m.tool, known = m.contents.Lookup(stamp); known {
		return m, nil
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return nil, fmt.Errorf("the cache needs to read the running program: %w", err)
	}
	m.tool = cache.Sum(program)
	m.contents.Note(stamp, m.tool)
	return m, nil
}

// recall restores the package if it can. If not, it returns the Go files, and the key of just these bytes.
func (m *memo) recall(p *Package) (_ []source, key cache.Digest, restored bool) {
	inputs := slices.Concat(p.files, p.cFiles)
	stamp := cache.StampOf(p.project.overlay.actual(inputs))
	if content, ok := m.contents.Lookup(stamp); ok && m.restore(p, m.key(p, content)) {
		return nil, key, true
	}
	sources := p.project.read(inputs)
	var content cache.Key
	for _, s := range sources {
		if s.err != nil {
			return sources[:len(p.files)], key, false
		}
		content.AddDigest(cache.Sum(s.text))
	}
	m.contents.Note(stamp, content.Digest())
	key = m.key(p, content.Digest())
	return sources[:len(p.files)], key, m.restore(p, key)
}

func (m *memo) key(p *Package, content cache.Digest) cache.Digest {
	var key cache.Key
	key.AddDigest(m.tool)
	key.AddDigest(content)
	key.Add(p.Path, p.Module.Path, p.Module.Version, p.Module.GoVersion, p.project.env.GOARCH)
	key.Add(p.files...)
	if p.fakeC {
		key.Add(p.cFiles...)
		key.Add(strconv.FormatBool(p.usedByBody), p.project.cgoSettings())
	}
	key.Add(strconv.FormatBool(p.Bodies))
	if p.Bodies {
		key.Add(m.visitor.Settings(p))
	}
	for _, spelled := range slices.Sorted(maps.Keys(p.imports)) {
		imported := p.imports[spelled]
		key.Add(spelled, imported.Path)
		key.AddDigest(imported.exports.digests.API)
		if p.Bodies {
			key.AddDigest(imported.exports.digests.Facts)
		}
	}
	return key.Digest()
}

// cgoSettings returns what decides cgo's output besides a package's files. Like the go command, it does not look at
// the system's headers.
func (proj *project) cgoSettings() string {
	settings := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return !strings.HasPrefix(variable, "CGO_") && !strings.HasPrefix(variable, "PKG_CONFIG")
	})
	slices.Sort(settings)
	// Asking `go env` for these variables would run the C compiler. This file has those that `go env -w` has set.
	written, _ := os.ReadFile(proj.env.GOENV)
	return fmt.Sprintf("%q %q %q", settings, written, []string{proj.env.GOVERSION, proj.env.GOOS, proj.env.GOFLAGS, proj.env.CC})
}

func (m *memo) restore(p *Package, key cache.Digest) bool {
	entry, ok := m.cache.Get(key)
	if !ok {
		return false
	}
	var d digests
	size, err := binary.Decode(entry, binary.NativeEndian, &d)
	if err != nil {
		return false
	}
	facts := func() ([]byte, error) { return m.cache.Blob(d.Facts) }
	if p.Bodies && m.visitor.Restore(p, entry[size:], facts) != nil {
		return false
	}
	m.cache.Keep(d.Data)
	m.cache.Keep(d.Facts)
	p.exports.digests = d
	p.exports.data = func() ([]byte, error) { return m.cache.Blob(d.Data) }
	return true
}

// record sets the digests of a package that was checked. It makes an entry only if there was no error, so that each
// run tries such a package again.
func (m *memo) record(p *Package, key cache.Digest, data []byte, refers []string) error {
	var api cache.Key
	api.AddDigest(cache.Sum(data))
	for _, path := range refers {
		if referred := p.project.packages[path]; referred != nil {
			api.AddDigest(referred.exports.digests.API)
		}
	}
	d := &p.exports.digests
	d.API = api.Digest()
	var result, facts []byte
	if p.Bodies {
		var err error
		if result, facts, err = m.visitor.Save(p); err != nil {
			return err
		}
	}
	var dataStored, factsStored bool
	d.Data, dataStored = m.cache.PutBlob(data)
	d.Facts, factsStored = m.cache.PutBlob(facts)
	if !dataStored || !factsStored || len(p.Errors) > 0 || key == (cache.Digest{}) {
		return nil
	}
	entry, err := binary.Append(nil, binary.NativeEndian, d)
	if err == nil {
		m.cache.Put(key, append(entry, result...))
	}
	return err
}
