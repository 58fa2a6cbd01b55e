// A wait is launched and forgotten, so it holds back nothing.
package broken

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

func Trees(ctx context.Context, api orchard.Interface) ([]*orchard.Tree, error) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Lister()
	factory.Start(ctx.Done())
	go factory.WaitForCacheSync(ctx.Done())
	return trees.List(labels.Everything()) // want `Tree informer.* before this.*Trees.*\(unsynced-read\)`
}
