// A worker gets by key from an informer that its wait leaves out, and whose handler feeds its queue.
package leftoutownkeys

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
	trees, plots := factory.Orchard().V1().Trees().Informer(), factory.Orchard().V1().Plots()
	f := &fencer{plots: plots.Lister(), queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	trees.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(tree any) { f.queue.Add(tree.(*orchard.Tree).Labels["plot"]) }})
	plots.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: f.enqueue})
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), trees.HasSynced) {
		return
	}
	go wait.Until(f.work, time.Second, ctx.Done())
	<-ctx.Done()
}
