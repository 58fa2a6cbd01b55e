// Reading one's own write back from a cache is reported only on request.
package lagisoptin

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"informersync/orchard"
)

func Plant(ctx context.Context, api orchard.Interface, tree *orchard.Tree) (*orchard.Tree, error) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	if _, err := api.Trees().Create(ctx, tree, metav1.CreateOptions{}); err != nil {
		return nil, err
	}
	return trees.Get(tree.Name)
}
