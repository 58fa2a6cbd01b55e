// The object that the write returned is used.
package fixed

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
	if existing, err := trees.Get(tree.Name); err == nil {
		return existing, nil
	}
	return api.Trees().Create(ctx, tree, metav1.CreateOptions{})
}
