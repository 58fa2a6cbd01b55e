// The name is reserved before the transaction.
package fixed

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
	if err := c.blobs.Reserve(name); err != nil {
		return err
	}
	return c.transact(func() error {
		c.names = append(c.names, name)
		return nil
	})
}
