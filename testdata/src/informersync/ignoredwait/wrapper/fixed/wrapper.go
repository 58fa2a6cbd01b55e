// The caller returns the wrapper's error.
package fixed

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func awaitSync(ctx context.Context, synced cache.InformerSynced) error {
	return wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(context.Context) (bool, error) {
		return synced(), nil
	})
}

func Trees(ctx context.Context, api orchard.Interface) ([]*orchard.Tree, error) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	synced := trees.Informer().HasSynced
	factory.Start(ctx.Done())
	if err := awaitSync(ctx, synced); err != nil {
		return nil, err
	}
	return trees.Lister().List(labels.Everything())
}
