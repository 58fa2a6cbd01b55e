// The wait follows the Start.
package fixed

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Watch(ctx context.Context, api orchard.Interface) bool {
	factory := orchard.NewSharedInformerFactory(api, 0)
	synced := factory.Orchard().V1().Trees().Informer().HasSynced
	factory.Start(ctx.Done())
	return cache.WaitForCacheSync(ctx.Done(), synced)
}
