// Start-up waits until the object that the reflector fetches is in the indexer.
package fixed

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type Keeper struct {
	name  string
	plots orchard.PlotLister
}

func NewKeeper(ctx context.Context, source cache.Getter, name string) (*Keeper, error) {
	indexer := cache.NewIndexer(cache.MetaNamespaceKeyFunc, cache.Indexers{})
	own := cache.NewListWatchFromClient(source, "plots", "", fields.OneTermEqualSelector("metadata.name", name))
	go cache.NewReflector(own, &orchard.Plot{}, indexer, 0).Run(ctx.Done())
	k := &Keeper{name: name, plots: orchard.NewPlotLister(indexer)}
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) {
		_, err := k.plots.Get(name)
		return err == nil, nil
	})
	if err != nil {
		return nil, err
	}
	return k, nil
}

func (k *Keeper) Admits(trees int) bool { return trees <= k.plot().Capacity }

func (k *Keeper) plot() *orchard.Plot {
	if plot, err := k.plots.Get(k.name); err == nil {
		return plot
	}
	return &orchard.Plot{Capacity: 1}
}
