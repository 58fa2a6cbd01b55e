// A failed poll and a miss in a pinned cache share one made-up return, which is one mistake.
package broken

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type Keeper struct {
	plots  orchard.PlotLister
	synced cache.InformerSynced
}

func NewKeeper(ctx context.Context, api orchard.Interface) *Keeper {
	factory := orchard.NewSharedInformerFactoryWithOptions(api, 0, orchard.WithTweakListOptions(func(o *metav1.ListOptions) {
		o.FieldSelector = "metadata.name=north"
	}))
	plots := factory.Orchard().V1().Plots()
	k := &Keeper{plots: plots.Lister(), synced: plots.Informer().HasSynced}
	factory.Start(ctx.Done())
	return k
}

func (k *Keeper) cached() (*orchard.Plot, error) {
	if err := wait.PollImmediate(time.Second, time.Minute, func() (bool, error) { return k.synced(), nil }); err != nil {
		return nil, fmt.Errorf("plots have not synced: %w", err)
	}
	return k.plots.Get("north")
}

func (k *Keeper) Plot() (*orchard.Plot, error) {
	if plot, err := k.cached(); err == nil { // want `Plot.*\(swallowed-wait\)`
		return plot, nil
	}
	return &orchard.Plot{Capacity: 1}, nil
}
