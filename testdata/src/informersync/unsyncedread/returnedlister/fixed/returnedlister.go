// A constructor waits before it returns a lister.
package fixed

import (
	"context"

	"informersync/orchard"
)

func NewTreeLister(ctx context.Context, api orchard.Interface) orchard.TreeLister {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	return lister
}
