// The wait happens in another goroutine and arrives over a closed channel.
package fixed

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
	select {
	case <-synced:
	case <-ctx.Done():
		return
	}
	fmt.Println(lister.List(labels.Everything()))
}
