// A tracker's failed Wait is returned.
package fixed

import (
	"context"
	"time"

	"github.com/startuplint/startuplint/gate/kubegate"

	"informersync/orchard"
)

type Keeper struct {
	plot *kubegate.Tracked[*orchard.Plot]
}

func NewKeeper(ctx context.Context, source kubegate.Source[*orchard.Plot]) (*Keeper, error) {
	plot, err := kubegate.Track(ctx, "plot", time.Minute, source)
	if err != nil {
		return nil, err
	}
	return &Keeper{plot: plot}, nil
}

func (k *Keeper) Plot(ctx context.Context) (*orchard.Plot, error) {
	plot, err := k.plot.Wait(ctx)
	if err != nil {
		return nil, err
	}
	return plot, nil
}
