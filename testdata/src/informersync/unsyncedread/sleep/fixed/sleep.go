// A poll on HasSynced is a wait.
package fixed

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

func Trees(ctx context.Context, api orchard.Interface) ([]*orchard.Tree, error) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	factory.Start(ctx.Done())
	for !trees.Informer().HasSynced() {
		time.Sleep(100 * time.Millisecond)
	}
	return lister.List(labels.Everything())
}
