// A worker tests HasSynced and requeues.
package fixedrequeue

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"

	"informersync/orchard"
)

func Run(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	synced := trees.Informer().HasSynced
	factory.Start(ctx.Done())
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())
	queue.Add("oak")
	wait.Until(func() {
		name, _ := queue.Get()
		defer queue.Done(name)
		if !synced() {
			queue.AddAfter(name, time.Second)
			return
		}
		fmt.Println(lister.Get(name))
	}, time.Second, ctx.Done())
	return nil
}
