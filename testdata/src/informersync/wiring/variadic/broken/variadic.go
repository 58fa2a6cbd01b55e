// A variadic wrapper in another package is not given every HasSynced.
package broken

import (
	"context"
	"fmt"

	"informersync/orchard"
	"informersync/wiring/variadic/broken/caches"
)

func Survey(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, plots := factory.Orchard().V1().Trees().Informer(), factory.Orchard().V1().Plots().Informer()
	factory.Start(ctx.Done())
	if err := caches.Await(ctx, trees.HasSynced); err != nil { // want `leaves out the Plot .*Survey.*\(unsynced-read\)`
		return err
	}
	fmt.Println(trees.GetStore().List())
	fmt.Println(plots.GetStore().List())
	return nil
}
