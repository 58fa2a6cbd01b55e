// The informer is requested up front. The function that starts it, and asks for it again, runs directly or as a callback.
package requestedbefore

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Run(ctx context.Context, api orchard.Interface, whenElected func(run func())) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots := factory.Orchard().V1().Plots()
	plots.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) {}})
	run := func() {
		factory.Start(ctx.Done())
		cache.WaitForCacheSync(ctx.Done(), plots.Informer().HasSynced)
	}
	if whenElected == nil {
		run()
	} else {
		whenElected(run)
	}
}
