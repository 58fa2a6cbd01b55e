// Workers are launched before the wait, and a handler that is added before it feeds their queue.
package broken

import (
	"context"
	"fmt"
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
	trees := factory.Orchard().V1().Trees()
	g := &grafter{trees: trees.Lister(), queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	go wait.Until(g.work, time.Second, ctx.Done()) // want `start of the Tree .*work.*\(unsynced-read\)`
	trees.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: g.enqueue})
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), trees.Informer().HasSynced) {
		return ctx.Err()
	}
	<-ctx.Done()
	return nil
}

func (g *grafter) enqueue(object any) { g.queue.Add(object.(*orchard.Tree).Variety) }

func (g *grafter) work() {
	variety, _ := g.queue.Get()
	defer g.queue.Done(variety)
	all, _ := g.trees.List(labels.Everything())
	fmt.Println(variety, len(all))
}
