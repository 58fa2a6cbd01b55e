// Another package holds back work until HasSynced is true, which covers the read but not the made-up object.
package broken

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"informersync/emptycache/handedover/broken/intake"
	"informersync/orchard"
)

type keeper struct{ plots orchard.PlotLister }

func Run(ctx context.Context, api orchard.Interface, name string) {
	factory := orchard.NewSharedInformerFactoryWithOptions(api, 0, orchard.WithTweakListOptions(func(o *metav1.ListOptions) {
		o.FieldSelector = "metadata.name=" + name
	}))
	plots := factory.Orchard().V1().Plots()
	k := &keeper{plots: plots.Lister()}
	factory.Start(ctx.Done())
	ready := func() bool { return plots.Informer().HasSynced() }
	orders := make(chan int)
	intake.Open(ready, orders)
	for trees := range orders {
		fmt.Println(trees <= k.plot(name).Capacity)
	}
}

func (k *keeper) plot(name string) *orchard.Plot {
	if plot, err := k.plots.Get(name); err == nil { // want `plot.*Plot.*\(empty-cache\)`
		return plot
	}
	return &orchard.Plot{Capacity: 1}
}
