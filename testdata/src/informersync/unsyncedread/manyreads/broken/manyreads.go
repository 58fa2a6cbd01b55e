// Three reads of an informer that nothing waits for are one mistake.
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
	fmt.Println(trees.Get("oak")) // want `Tree informer.* before this.*Survey.*\(unsynced-read\)`
	fmt.Println(trees.Get("elm"))
	fmt.Println(trees.List(labels.Everything()))
}
