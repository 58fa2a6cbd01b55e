// A constructor returns HasSynced beside the lister, so its callers can wait.
package fixedexposed

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func NewTreeLister(ctx context.Context, api orchard.Interface) (orchard.TreeLister, cache.InformerSynced) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	factory.Start(ctx.Done())
	return lister, trees.Informer().HasSynced
}
