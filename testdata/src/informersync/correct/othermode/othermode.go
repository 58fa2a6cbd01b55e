// A read lies on a branch on which the informer is never started, so there is no sync to wait for.
package othermode

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

func Run(ctx context.Context, api orchard.Interface, offline bool) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Lister()
	if offline {
		fmt.Println(trees.List(labels.Everything()))
		return
	}
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	fmt.Println(trees.List(labels.Everything()))
}
