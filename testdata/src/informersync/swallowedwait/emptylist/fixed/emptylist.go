// A getter answers "not synced" with an error.
package fixed

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type Nursery struct {
	trees  orchard.TreeLister
	synced cache.InformerSynced
}

func Open(ctx context.Context, api orchard.Interface) *Nursery {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	n := &Nursery{trees: trees.Lister(), synced: trees.Informer().HasSynced}
	factory.Start(ctx.Done())
	return n
}

func (n *Nursery) Trees() ([]*orchard.Tree, error) {
	if !n.synced() {
		return nil, errors.New("trees have not synced")
	}
	return n.trees.List(labels.Everything())
}
