// Each wait runs in its own goroutine, and the group is joined only after the read.
package broken

import (
	"context"
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Repair(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	factory.Start(ctx.Done())
	var waits sync.WaitGroup
	for _, synced := range []cache.InformerSynced{trees.Informer().HasSynced} {
		waits.Add(1)
		go func() {
			defer waits.Done()
			cache.WaitForCacheSync(ctx.Done(), synced)
		}()
	}
	fmt.Println(lister.List(labels.Everything())) // want `Tree informer.* before this.*Repair.*\(unsynced-read\)`
	waits.Wait()
}
