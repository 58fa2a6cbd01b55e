// Workers are launched before the wait, but only a handler that is added after it feeds their queue.
package fixed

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
	go wait.Until(g.work, time.Second, ctx.Done())
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), trees.Informer().HasSynced) {
		return ctx.Err()
	}
	trees.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: g.enqueue})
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
