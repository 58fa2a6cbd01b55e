// A sleep stands where a wait should be.
package broken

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
	time.Sleep(2 * time.Second)
	return lister.List(labels.Everything()) // want `Tree informer.* before this.*Trees.*\(unsynced-read\)`
}
