// A constructor starts an informer and returns its lister, with no way to wait.
package broken

import (
	"context"

	"informersync/orchard"
)

func NewTreeLister(ctx context.Context, api orchard.Interface) orchard.TreeLister {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	factory.Start(ctx.Done()) // want `NewTreeLister.*Tree.*\(unsynced-read\)`
	return lister
}
