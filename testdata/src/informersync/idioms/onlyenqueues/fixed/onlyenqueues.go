// A handler only enqueues a key, for a worker that starts after the wait.
package fixed

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"informersync/orchard"
)

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots := factory.Orchard().V1().Plots().Lister()
	inspect := func(name string) {
		fmt.Println(plots.Get(name))
	}
	queue := workqueue.NewRateLimitingQueue(workqueue.DefaultControllerRateLimiter())
	factory.Orchard().V1().Trees().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		queue.Add(object.(*orchard.Tree).Labels["plot"])
	}})
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	go wait.Until(func() {
		name, _ := queue.Get()
		defer queue.Done(name)
		inspect(name.(string))
	}, time.Second, ctx.Done())
	<-ctx.Done()
}
