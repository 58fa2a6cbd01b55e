// Start-up waits until the object itself is in the pinned cache.
package fixedpresence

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
}

func NewKeeper(ctx context.Context, api orchard.Interface, name string) (*Keeper, error) {
	factory := orchard.NewSharedInformerFactoryWithOptions(api, 0, orchard.WithTweakListOptions(func(o *metav1.ListOptions) {
		o.FieldSelector = fields.Set{metav1.ObjectNameField: name}.String()
	}))
	plots := factory.Orchard().V1().Plots()
	k := &Keeper{name: name, plots: plots.Lister()}
	factory.Start(ctx.Done())
	present := func() bool {
		_, err := k.plots.Get(name)
		return err == nil
	}
	if !cache.WaitForCacheSync(ctx.Done(), present) {
		return nil, ctx.Err()
	}
	return k, nil
}

func (k *Keeper) Plot() (*orchard.Plot, error) {
	plot, err := k.plots.Get(k.name)
	if err != nil {
		return &orchard.Plot{Capacity: 1}, nil
	}
	return plot, nil
}
