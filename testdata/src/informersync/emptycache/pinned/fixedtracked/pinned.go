// A tracker serves the one object, and says so while it has not seen it.
package fixedtracked

import (
	"context"
	"time"

	"github.com/startuplint/startuplint/gate/kubegate"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"informersync/orchard"
)

type Keeper struct {
	plot *kubegate.Tracked[*orchard.Plot]
}

func NewKeeper(ctx context.Context, api orchard.Interface, name string) (*Keeper, error) {
	factory := orchard.NewSharedInformerFactoryWithOptions(api, 0, orchard.WithTweakListOptions(func(o *metav1.ListOptions) {
		o.FieldSelector = fields.Set{metav1.ObjectNameField: name}.String()
	}))
	plots := factory.Orchard().V1().Plots()
	plot, err := kubegate.Track(ctx, "plot", time.Minute, kubegate.Source[*orchard.Plot]{
		Name:     name,
		Informer: plots.Informer(),
		Read: func(ctx context.Context) (*orchard.Plot, error) {
			return api.Plots().Get(ctx, name, metav1.GetOptions{})
		},
	})
	if err != nil {
		return nil, err
	}
	factory.Start(ctx.Done())
	return &Keeper{plot: plot}, nil
}

func (k *Keeper) Plot() (*orchard.Plot, error) {
	return k.plot.Get()
}
