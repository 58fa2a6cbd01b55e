// A getter fails while the cache has not synced, and its caller turns that error into a made-up object.
package broken

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type Keeper struct {
	plots  orchard.PlotLister
	synced cache.InformerSynced
}

func NewKeeper(ctx context.Context, api orchard.Interface) *Keeper {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots := factory.Orchard().V1().Plots()
	k := &Keeper{plots: plots.Lister(), synced: plots.Informer().HasSynced}
	factory.Start(ctx.Done())
	return k
}

func (k *Keeper) cached(name string) (*orchard.Plot, error) {
	if !k.synced() {
		return nil, errors.New("plots have not synced")
	}
	return k.plots.Get(name)
}

func (k *Keeper) Plot(name string) (*orchard.Plot, error) {
	plot, err := k.cached(name) // want `Plot.*made-up.*\(swallowed-wait\)`
	if err == nil {
		return plot, nil
	}
	return starterPlot(name), nil
}

func starterPlot(name string) *orchard.Plot {
	return &orchard.Plot{ObjectMeta: metav1.ObjectMeta{Name: name}}
}
