// One wait covers three reads.
package fixed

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
	fmt.Println(trees.Get("oak"))
	fmt.Println(trees.Get("elm"))
	fmt.Println(trees.List(labels.Everything()))
}
