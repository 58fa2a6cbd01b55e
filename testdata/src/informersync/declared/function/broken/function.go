// An in-house function whose body shows no wait covers nothing.
package broken

import (
	"context"

	"informersync/declared/function/broken/platform"
	"informersync/orchard"
)

func Keys(ctx context.Context, api orchard.Interface) []string {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Informer()
	factory.Start(ctx.Done())
	platform.Settle(trees)
	return trees.GetStore().ListKeys() // want `Tree informer.* before this.*Keys.*\(unsynced-read\)`
}
