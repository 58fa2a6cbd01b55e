// A tree is deleted because its plot is missing from the cache.
package broken

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"informersync/orchard"
)

func FellOrphan(ctx context.Context, api orchard.Interface, tree *orchard.Tree) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots := factory.Orchard().V1().Plots().Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	_, err := plots.Get(tree.Labels["plot"]) // want `FellOrphan.*Plot.*\(cache-lag\)`
	if apierrors.IsNotFound(err) {
		return api.Trees().Delete(ctx, tree.Name, metav1.DeleteOptions{})
	}
	return err
}
