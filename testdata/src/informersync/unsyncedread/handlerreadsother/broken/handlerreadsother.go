// A handler reaches another informer's lister through a helper before that one has synced.
package broken

import (
	"context"
	"fmt"
	"log"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type planter struct{ plots orchard.PlotLister }

func Run(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, plots := factory.Orchard().V1().Trees().Informer(), factory.Orchard().V1().Plots()
	p := &planter{plots: plots.Lister()}
	trees.AddEventHandler(cache.ResourceEventHandlerFuncs{UpdateFunc: p.replant}) // want `handler runs before the Plot .*plotOf.*\(unsynced-read\)`
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), trees.HasSynced, plots.Informer().HasSynced) {
		return ctx.Err()
	}
	<-ctx.Done()
	return nil
}

func (p *planter) replant(_, after any) {
	plot, err := p.plotOf(after.(*orchard.Tree))
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println("replanting in", plot.Name)
}

func (p *planter) plotOf(tree *orchard.Tree) (*orchard.Plot, error) {
	return p.plots.Get(tree.Labels["plot"])
}
