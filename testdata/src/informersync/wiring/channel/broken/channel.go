// Another goroutine waits and closes a channel, but the read comes before the receive.
package broken

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Survey(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	factory.Start(ctx.Done())
	synced := make(chan struct{})
	go func() {
		if cache.WaitForCacheSync(ctx.Done(), trees.Informer().HasSynced) {
			close(synced)
		}
	}()
	fmt.Println(lister.List(labels.Everything())) // want `Tree informer.* before this.*Survey.*\(unsynced-read\)`
	select {
	case <-synced:
	case <-ctx.Done():
		return
	}
}
