// A handler reads another lister to choose keys, and nothing enqueues the ones that it misses.
package broken

import (
	"context"
	"fmt"
	"log"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"informersync/orchard"
)

type grafter struct {
	trees orchard.TreeLister
	queue workqueue.TypedRateLimitingInterface[string]
}

func Run(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, plots := factory.Orchard().V1().Trees(), factory.Orchard().V1().Plots().Informer()
	g := &grafter{trees: trees.Lister(), queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	plots.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: g.enqueueTreesOf}) // want `handler runs before the Tree .*enqueueTreesOf.*\(unsynced-read\)`
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), trees.Informer().HasSynced, plots.HasSynced) {
		return ctx.Err()
	}
	wait.Until(g.work, time.Second, ctx.Done())
	return nil
}

func (g *grafter) enqueueTreesOf(plot any) {
	all, err := g.trees.List(labels.Everything())
	if err != nil {
		log.Print(err)
		return
	}
	for _, tree := range all {
		if tree.Labels["plot"] == plot.(*orchard.Plot).Name {
			g.queue.Add(tree.Name)
		}
	}
}

func (g *grafter) work() {
	name, _ := g.queue.Get()
	defer g.queue.Done(name)
	fmt.Println(g.trees.Get(name))
}
