// The caller asks the API server while the cache has not synced.
package fixedlive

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
	api    orchard.Interface
}

func NewKeeper(ctx context.Context, api orchard.Interface) *Keeper {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots := factory.Orchard().V1().Plots()
	k := &Keeper{plots: plots.Lister(), synced: plots.Informer().HasSynced}
	k.api = api
	factory.Start(ctx.Done())
	return k
}

func (k *Keeper) cached(name string) (*orchard.Plot, error) {
	if !k.synced() {
		return nil, errors.New("plots have not synced")
	}
	return k.plots.Get(name)
}

func (k *Keeper) Plot(ctx context.Context, name string) (*orchard.Plot, error) {
	plot, err := k.cached(name)
	if err == nil {
		return plot, nil
	}
	return k.api.Plots().Get(ctx, name, metav1.GetOptions{})
}
