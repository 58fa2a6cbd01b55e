// An object is read back from the cache right after its creation.
package broken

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
	if _, err := api.Trees().Create(ctx, tree, metav1.CreateOptions{}); err != nil {
		return nil, err
	}
	return trees.Get(tree.Name) // want `Plant.*Tree.*\(cache-lag\)`
}
