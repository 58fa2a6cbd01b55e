// A start-up list hands each object to the function that the informer's own handler calls too.
package catchup

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type fencer struct{ build func(name string) }

func (f *fencer) fence(plot *orchard.Plot) { f.build(plot.Name) }

func Run(ctx context.Context, api orchard.Interface, build func(name string)) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots, trees := factory.Orchard().V1().Plots(), factory.Orchard().V1().Trees().Informer()
	f := &fencer{build: build}
	plots.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(plot any) { f.fence(plot.(*orchard.Plot)) }})
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), trees.HasSynced) {
		return
	}
	known, _ := plots.Lister().List(labels.Everything())
	for _, plot := range known {
		f.fence(plot)
	}
}
