// Package cache keeps results between runs, in a folder that parallel runs can share. The store is that of the go
// command: it checks what it reads, and drops what has not been used for five days.
//
// A failure to write is no error, since it only costs the next run time. It imports nothing else from this module.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"

	store "github.com/rogpeppe/go-internal/cache"
)

// ErrLost says that a blob which an entry names is gone or damaged.
var ErrLost = errors.New("a part of the cache is lost")

// tag tells backup programs to pass over the folder, and people what it is.
const tag = `Signature: 8a477f597d28d172789f06886806bc55
# This folder is the result cache of startuplint. It is safe to delete.
`

// A Digest stands for the bytes that it was made from.
type Digest [sha256.Size]byte

// A Key gathers all that a result depends on. No two sequences of parts give the same digest.
type Key struct{ parts []byte }

// Add appends parts to the key.
func (k *Key) Add(parts ...string) {
	for _, part := range parts {
		k.parts = append(binary.AppendUvarint(k.parts, uint64(len(part))), part...)
	}
}

// AddDigest appends a digest to the key.
func (k *Key) AddDigest(d Digest) { k.Add(string(d[:])) }

// Digest sums up the parts so far.
func (k *Key) Digest() Digest { return Sum(k.parts) }

// Sum returns the digest of data.
func Sum(data []byte) Digest { return sha256.Sum256(data) }

// A Cache holds entries, which are found by a key, and blobs, which are found by their own digest.
// It is safe for concurrent use.
type Cache struct {
	store *store.Cache
	// writeOnly makes every entry seem absent.
	writeOnly bool
}

// Open makes the folder if need be.
func Open(dir string) (*Cache, error) {
	// The entries quote source, so they are for this user alone.
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		if err := os.WriteFile(filepath.Join(dir, "CACHEDIR.TAG"), []byte(tag), 0o644); err != nil {
			return nil, err
		}
	}
	s, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	return &Cache{store: s}, nil
}

// WriteOnly returns the same cache with every entry absent. A run on it mends what is damaged.
func (c *Cache) WriteOnly() *Cache { return &Cache{store: c.store, writeOnly: true} }

// Get returns an entry, unless it is absent or damaged.
func (c *Cache) Get(key Digest) (entry []byte, ok bool) {
	if c.writeOnly {
		return nil, false
	}
	entry, _, err := c.store.GetBytes(store.ActionID(key))
	return entry, err == nil
}

// Put stores an entry.
func (c *Cache) Put(key Digest, entry []byte) { _ = c.store.PutBytes(store.ActionID(key), entry) }

// PutBlob stores data and returns its digest. Empty data takes no room.
func (c *Cache) PutBlob(data []byte) (_ Digest, stored bool) {
	if len(data) == 0 {
		return Digest{}, true
	}
	// The store wants a key for all that it is given. Blobs share one, which is never looked up.
	id, _, err := c.store.PutNoVerify(store.ActionID{}, bytes.NewReader(data))
	c.Keep(Digest(id))
	return Digest(id), err == nil
}

// Blob returns the data that has the digest, or ErrLost.
func (c *Cache) Blob(id Digest) ([]byte, error) {
	if id == (Digest{}) {
		return nil, nil
	}
	data, err := os.ReadFile(c.store.OutputFile(store.OutputID(id)))
	if err != nil || Sum(data) != id {
		return nil, ErrLost
	}
	return data, nil
}

// Keep counts as a use of the blob, so that it lasts as long as the entry that names it.
func (c *Cache) Keep(id Digest) {
	if id != (Digest{}) {
		c.store.OutputFile(store.OutputID(id))
	}
}

// Trim drops what has long been unused. It does nothing if it has run within a day.
func (c *Cache) Trim() { _ = c.store.Trim() }
