// A gate on the caches leaves out an informer that is read behind it.
package broken

import (
	"context"
	"fmt"
	"time"

	"github.com/startuplint/startuplint/gate/kubegate"
	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

func Survey(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, plots := factory.Orchard().V1().Trees(), factory.Orchard().V1().Plots()
	lister := plots.Lister()
	caches := kubegate.Synced(ctx, "caches", time.Minute, trees.Informer())
	factory.Start(ctx.Done())
	if err := caches.Wait(ctx); err != nil {
		return err
	}
	fmt.Println(lister.List(labels.Everything())) // want `Plot informer.* before this.*Survey.*\(unsynced-read\)`
	return nil
}
