// The wait of a controller-runtime cache may follow go Start, because it waits for the start too.
package launchedcache

import (
	"context"

	"k8s.io/client-go/rest"
	ctrlcache "sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"informersync/orchard"
)

func Plot(ctx context.Context, config *rest.Config) (*orchard.Plot, error) {
	plots, err := ctrlcache.New(config, ctrlcache.Options{})
	if err != nil {
		return nil, err
	}
	if _, err := plots.GetInformer(ctx, &orchard.Plot{}); err != nil {
		return nil, err
	}
	go plots.Start(ctx)
	plots.WaitForCacheSync(ctx)
	plot := &orchard.Plot{}
	return plot, plots.Get(ctx, client.ObjectKey{Name: "north"}, plot)
}
