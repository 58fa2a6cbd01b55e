// A wait can be empty, but all that follows it gets only the keys that the informer enqueues.
package needlesswait

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"informersync/orchard"
)

type fencer struct {
	plots orchard.PlotLister
	queue workqueue.TypedRateLimitingInterface[string]
}

func (f *fencer) enqueue(plot any) { f.queue.Add(plot.(*orchard.Plot).Name) }

func (f *fencer) work() {
	name, _ := f.queue.Get()
	defer f.queue.Done(name)
	if plot, err := f.plots.Get(name); err == nil {
		fmt.Println("fencing", plot.Name)
	}
}

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots := factory.Orchard().V1().Plots()
	f := &fencer{plots: plots.Lister(), queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	plots.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: f.enqueue})
	go factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	wait.Until(f.work, time.Second, ctx.Done())
}
