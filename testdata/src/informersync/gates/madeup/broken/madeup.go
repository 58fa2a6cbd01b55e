// A tracker's failed Wait is answered with a made-up object.
package broken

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
	plot, err := k.plot.Wait(ctx) // want `Plot.*made-up.*\(swallowed-wait\)`
	if err != nil {
		return &orchard.Plot{Capacity: 1}, nil
	}
	return plot, nil
}
