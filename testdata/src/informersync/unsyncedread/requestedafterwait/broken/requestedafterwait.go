// An informer is requested and started after the factory's only wait.
package broken

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

func Survey(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	plots := factory.Orchard().V1().Plots().Lister()
	factory.Start(ctx.Done())
	fmt.Println(trees.List(labels.Everything()))
	fmt.Println(plots.List(labels.Everything())) // want `Plot informer.* before this.*Survey.*\(unsynced-read\)`
}
