// A worker that is launched beside the main controller does not share that controller's wait.
package broken

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

type layout struct {
	plots orchard.PlotLister
}

func (l *layout) runWorker(ctx context.Context) {
	fmt.Println(l.plots.List(labels.Everything()))
}

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots := factory.Orchard().V1().Plots()
	l := &layout{plots: plots.Lister()}
	factory.Start(ctx.Done())
	go l.runWorker(ctx) // want `Plot informer comes only after.*runWorker.*\(unsynced-read\)`
	factory.WaitForCacheSync(ctx.Done())
	<-ctx.Done()
}
