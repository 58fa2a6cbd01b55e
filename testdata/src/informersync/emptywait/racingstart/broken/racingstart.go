// The factory's wait races go Start.
package broken

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

func Trees(ctx context.Context, api orchard.Interface) ([]*orchard.Tree, error) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Lister()
	go factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done()) // want `Trees.*Start.*\(empty-wait\)`
	return trees.List(labels.Everything())
}
