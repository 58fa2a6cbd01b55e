// A wait that times out ends the function.
package fixed

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"informersync/orchard"
)

func Survey(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	synced := trees.Informer().HasSynced
	factory.Start(ctx.Done())
	limit, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if !cache.WaitForCacheSync(limit.Done(), synced) {
		klog.Errorf("trees did not sync")
		return
	}
	fmt.Println(trees.Lister().List(labels.Everything()))
}
