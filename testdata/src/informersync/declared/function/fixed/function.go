// A declared wait covers the informer that it is given, whatever its body says.
package fixed

import (
	"context"

	"informersync/declared/function/fixed/platform"
	"informersync/orchard"
)

func Keys(ctx context.Context, api orchard.Interface) []string {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Informer()
	factory.Start(ctx.Done())
	platform.Settle(trees)
	return trees.GetStore().ListKeys()
}
