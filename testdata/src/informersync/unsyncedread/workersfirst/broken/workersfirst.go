// Workers are launched before the wait, on a queue that a handler already feeds.
package broken

import (
	"context"
	"fmt"
	"time"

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
	trees := factory.Orchard().V1().Trees()
	plots := factory.Orchard().V1().Plots().Informer()
	g := &grafter{trees: trees.Lister(), queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	plots.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: g.enqueue})
	factory.Start(ctx.Done())
	go wait.Until(g.work, time.Second, ctx.Done()) // want `Tree informer comes only after.*work.*\(unsynced-read\)`
	if !cache.WaitForCacheSync(ctx.Done(), trees.Informer().HasSynced, plots.HasSynced) {
		return ctx.Err()
	}
	<-ctx.Done()
	return nil
}

func (g *grafter) enqueue(object any) { g.queue.Add(object.(*orchard.Plot).Name) }

func (g *grafter) work() {
	name, _ := g.queue.Get()
	defer g.queue.Done(name)
	fmt.Println(g.trees.Get(name))
}
