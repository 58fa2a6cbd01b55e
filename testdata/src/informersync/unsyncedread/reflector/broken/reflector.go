// A bare reflector fills an indexer, nothing waits, and a miss yields a made-up object.
package broken

import (
	"context"

	"k8s.io/apimachinery/pkg/fields"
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
	go cache.NewReflector(own, &orchard.Plot{}, indexer, 0).Run(ctx.Done()) // want `Plot informer.* after this.*plot.*\(unsynced-read\)`
	k := &Keeper{name: name, plots: orchard.NewPlotLister(indexer)}
	return k, nil
}

func (k *Keeper) Admits(trees int) bool { return trees <= k.plot().Capacity }

func (k *Keeper) plot() *orchard.Plot {
	if plot, err := k.plots.Get(k.name); err == nil {
		return plot
	}
	return &orchard.Plot{Capacity: 1}
}
