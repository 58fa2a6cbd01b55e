// The caller passes the "not synced" error on.
package fixed

import (
	"context"
	"errors"
	"fmt"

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
	plot, err := k.cached(name)
	if err == nil {
		return plot, nil
	}
	return nil, fmt.Errorf("reading plot %s: %w", name, err)
}
