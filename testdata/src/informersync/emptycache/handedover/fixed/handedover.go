// Another package holds back work until the object is in the cache.
package fixed

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"informersync/emptycache/handedover/fixed/intake"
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
	ready := func() bool {
		_, err := k.plots.Get(name)
		return err == nil
	}
	orders := make(chan int)
	intake.Open(ready, orders)
	for trees := range orders {
		fmt.Println(trees <= k.plot(name).Capacity)
	}
}

func (k *keeper) plot(name string) *orchard.Plot {
	if plot, err := k.plots.Get(name); err == nil {
		return plot
	}
	return &orchard.Plot{Capacity: 1}
}
