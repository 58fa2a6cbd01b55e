// A handler lists another informer, whose own handler makes up for what the list lacks.
package handlerlists

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, plots := factory.Orchard().V1().Trees(), factory.Orchard().V1().Plots()
	treeLister := trees.Lister()
	trees.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: survey})
	plots.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) {
		all, _ := treeLister.List(labels.Everything())
		for _, tree := range all {
			survey(tree)
		}
	}})
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	<-ctx.Done()
}

func survey(tree any) { fmt.Println("surveying", tree.(*orchard.Tree).Name) }
