// A HasSynced that escapes to code which cannot be seen is taken to be waited for.
package escapes

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

type Supervisor interface{ Require(ready func() bool) }

func Trees(ctx context.Context, api orchard.Interface, supervisor Supervisor) ([]*orchard.Tree, error) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	synced := trees.Informer().HasSynced
	factory.Start(ctx.Done())
	supervisor.Require(synced)
	return trees.Lister().List(labels.Everything())
}
