// A variadic wrapper in another package is given every HasSynced.
package fixed

import (
	"context"
	"fmt"

	"informersync/orchard"
	"informersync/wiring/variadic/fixed/caches"
)

func Survey(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, plots := factory.Orchard().V1().Trees().Informer(), factory.Orchard().V1().Plots().Informer()
	factory.Start(ctx.Done())
	if err := caches.Await(ctx, trees.HasSynced, plots.HasSynced); err != nil {
		return err
	}
	fmt.Println(trees.GetStore().List())
	fmt.Println(plots.GetStore().List())
	return nil
}
