// A miss in a pinned cache falls back to a live read.
package fixedlive

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type Keeper struct {
	name  string
	plots orchard.PlotLister
	api   orchard.Interface
}

func NewKeeper(ctx context.Context, api orchard.Interface, name string) (*Keeper, error) {
	factory := orchard.NewSharedInformerFactoryWithOptions(api, 0, orchard.WithTweakListOptions(func(o *metav1.ListOptions) {
		o.FieldSelector = fields.Set{metav1.ObjectNameField: name}.String()
	}))
	plots := factory.Orchard().V1().Plots()
	k := &Keeper{name: name, plots: plots.Lister(), api: api}
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), plots.Informer().HasSynced) {
		return nil, ctx.Err()
	}
	return k, nil
}

func (k *Keeper) Plot(ctx context.Context) (*orchard.Plot, error) {
	plot, err := k.plots.Get(k.name)
	if err != nil {
		return k.api.Plots().Get(ctx, k.name, metav1.GetOptions{})
	}
	return plot, nil
}
