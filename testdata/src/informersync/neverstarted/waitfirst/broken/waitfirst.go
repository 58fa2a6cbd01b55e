// The only Start comes after the wait that needs it.
package broken

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Watch(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	if !cache.WaitForCacheSync(ctx.Done(), factory.Orchard().V1().Trees().Informer().HasSynced) {
		return
	}
	factory.Start(ctx.Done()) // want `only after the wait in Watch.*\(never-started\)`
}
