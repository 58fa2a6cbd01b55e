// The worker has a wait of its own.
package fixed

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type layout struct {
	plots  orchard.PlotLister
	synced cache.InformerSynced
}

func (l *layout) runWorker(ctx context.Context) {
	if !cache.WaitForCacheSync(ctx.Done(), l.synced) {
		return
	}
	fmt.Println(l.plots.List(labels.Everything()))
}

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots := factory.Orchard().V1().Plots()
	l := &layout{plots: plots.Lister()}
	l.synced = plots.Informer().HasSynced
	factory.Start(ctx.Done())
	go l.runWorker(ctx)
	factory.WaitForCacheSync(ctx.Done())
	<-ctx.Done()
}
