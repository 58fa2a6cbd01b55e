// The function under a Once starts the informer but does not wait.
package broken

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

type Nursery struct {
	once  sync.Once
	trees orchard.TreeLister
}

func (n *Nursery) Trees(ctx context.Context, api orchard.Interface) ([]*orchard.Tree, error) {
	n.once.Do(func() {
		factory := orchard.NewSharedInformerFactory(api, 0)
		n.trees = factory.Orchard().V1().Trees().Lister()
		factory.Start(ctx.Done())
	})
	return n.trees.List(labels.Everything()) // want `Tree informer.* before this.*Trees.*\(unsynced-read\)`
}
