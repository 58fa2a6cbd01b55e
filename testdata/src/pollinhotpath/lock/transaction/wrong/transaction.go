// A ten-step sleep loop in another package runs inside a write transaction.
package wrong

import (
	"sync"

	"pollinhotpath/lock/transaction/blobs"
)

type Catalog struct {
	blobs *blobs.Store
	mu    sync.RWMutex
	names []string
}

func NewCatalog(store *blobs.Store) *Catalog { return &Catalog{blobs: store} }

func (c *Catalog) Count() int {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return len(c.names)
}

func (c *Catalog) transact(change func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return change()
}

func (c *Catalog) Add(name string) error {
	return c.transact(func() error {
		if err := c.blobs.Reserve(name); err != nil { // want `up to 1s.*Reserve.*Catalog.mu.*Count.*\(poll-under-lock\)`
			return err
		}
		c.names = append(c.names, name)
		return nil
	})
}
