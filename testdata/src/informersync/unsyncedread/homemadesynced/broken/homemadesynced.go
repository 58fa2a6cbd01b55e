// A home-made HasSynced takes an empty list as proof of a sync.
package broken

import (
	"context"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type Catalogue struct {
	trees  orchard.TreeLister
	loaded atomic.Bool
}

func New(ctx context.Context, api orchard.Interface) *Catalogue {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	c := &Catalogue{trees: trees.Lister()}
	trees.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { c.loaded.Store(true) }})
	factory.Start(ctx.Done()) // want `Tree.*HasSynced can set.*\(unsynced-read\)`
	return c
}

func (c *Catalogue) HasSynced() bool {
	if c.loaded.Load() {
		return true
	}
	if all, err := c.trees.List(labels.Everything()); err == nil && len(all) == 0 {
		c.loaded.Store(true)
	}
	return c.loaded.Load()
}
