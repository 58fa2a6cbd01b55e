package cache

import (
	"encoding/binary"
	"maps"
	"slices"
	"sync"
	"time"
)

// settling is how long after a change a second one can still leave a file's times as they are.
const settling = 2 * time.Second

// A Stamp sums up what the file system says of some files. While it stays the same, so does their content.
// The zero Stamp promises nothing.
type Stamp Digest

// A status is what changes when a file is written.
type status struct {
	size, inode       int64
	modified, changed time.Time
}

// StampOf returns the zero Stamp if a file is missing or has only just changed. Take it before reading the files.
func StampOf(files []string) Stamp { return stampAt(time.Now(), files) }

func stampAt(now time.Time, files []string) Stamp {
	var key Key
	for _, file := range files {
		s, err := statusOf(file)
		if err != nil || now.Sub(s.changed) < settling {
			return Stamp{}
		}
		key.Add(file)
		for _, n := range []int64{s.size, s.inode, s.modified.UnixNano(), s.changed.UnixNano()} {
			key.parts = binary.AppendVarint(key.parts, n)
		}
	}
	return Stamp(key.Digest())
}

// Contents remembers the digests of files by their stamps, so that a run need not read what has not changed.
// It is safe for concurrent use.
type Contents struct {
	cache *Cache
	key   Digest

	mu           sync.Mutex
	before, used map[Stamp]Digest
}

const pairSize = len(Stamp{}) + len(Digest{})

// Contents returns what the last run that gave the same name has saved.
func (c *Cache) Contents(name ...string) *Contents {
	var key Key
	key.Add("contents by stamp")
	key.Add(name...)
	m := &Contents{cache: c, key: key.Digest(), before: map[Stamp]Digest{}, used: map[Stamp]Digest{}}
	pairs, _ := c.Get(m.key)
	for pair := range slices.Chunk(pairs, pairSize) {
		m.before[Stamp(pair)] = Digest(pair[len(Stamp{}):])
	}
	return m
}

// Lookup returns the digest that was noted for the stamp.
func (m *Contents) Lookup(stamp Stamp) (Digest, bool) {
	content, ok := m.before[stamp]
	if ok {
		m.Note(stamp, content)
	}
	return content, ok
}

// Note records the digest of files that were read after the stamp was taken.
func (m *Contents) Note(stamp Stamp, content Digest) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if stamp != (Stamp{}) {
		m.used[stamp] = content
	}
}

// Save stores what this run has looked up or noted, and forgets the rest.
func (m *Contents) Save() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if maps.Equal(m.before, m.used) {
		return
	}
	var pairs []byte
	for stamp, content := range m.used {
		pairs = append(append(pairs, stamp[:]...), content[:]...)
	}
	m.cache.Put(m.key, pairs)
}
