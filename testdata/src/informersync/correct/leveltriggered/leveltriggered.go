// A worker recounts a cache that its wait leaves out, and each of that informer's events makes it count again.
package leveltriggered

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"informersync/orchard"
)

type surveyor struct {
	plots orchard.PlotLister
	queue workqueue.TypedRateLimitingInterface[string]
	count int
}

func (s *surveyor) enqueue(any) { s.queue.Add("all") }

func (s *surveyor) work() {
	key, _ := s.queue.Get()
	defer s.queue.Done(key)
	plots, _ := s.plots.List(labels.Everything())
	s.count = len(plots)
}

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots, trees := factory.Orchard().V1().Plots(), factory.Orchard().V1().Trees().Informer()
	s := &surveyor{plots: plots.Lister(), queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	plots.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: s.enqueue})
	factory.Start(ctx.Done())
	if cache.WaitForCacheSync(ctx.Done(), trees.HasSynced) {
		wait.Until(s.work, time.Second, ctx.Done())
	}
}
