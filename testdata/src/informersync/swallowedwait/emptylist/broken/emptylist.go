// A getter answers "not synced" with an empty list and a nil error.
package broken

import (
	"context"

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
	if !n.synced() { // want `Trees.*Tree.*\(swallowed-wait\)`
		return []*orchard.Tree{}, nil
	}
	return n.trees.List(labels.Everything())
}
