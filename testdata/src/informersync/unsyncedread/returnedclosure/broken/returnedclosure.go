// A returned closure reads a lister that the loop which calls it never waits for.
package broken

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func isCrowded(plots orchard.PlotInformer) func() (bool, error) {
	lister := plots.Lister()
	return func() (bool, error) {
		all, err := lister.List(labels.Everything())
		return len(all) > 1, err
	}
}

func Guard(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	crowded := isCrowded(factory.Orchard().V1().Plots())
	trees := factory.Orchard().V1().Trees().Informer()
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), trees.HasSynced) { // want `leaves out the Plot .*isCrowded.*\(unsynced-read\)`
		return ctx.Err()
	}
	wait.Until(func() { fmt.Println(crowded()) }, time.Second, ctx.Done())
	return nil
}
