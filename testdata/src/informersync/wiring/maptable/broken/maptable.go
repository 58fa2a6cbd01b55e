// A map from names to HasSynced lacks one informer.
package broken

import (
	"context"
	"fmt"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Survey(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, plots := factory.Orchard().V1().Trees().Informer(), factory.Orchard().V1().Plots().Informer()
	required := map[string]cache.InformerSynced{"trees": trees.HasSynced}
	factory.Start(ctx.Done())
	for name, synced := range required {
		if !cache.WaitForCacheSync(ctx.Done(), synced) { // want `leaves out the Plot .*Survey.*\(unsynced-read\)`
			return fmt.Errorf("%s did not sync", name)
		}
	}
	fmt.Println(trees.GetStore().List())
	fmt.Println(plots.GetStore().List())
	return nil
}
