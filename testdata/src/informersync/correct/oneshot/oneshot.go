// A one-off query may end its informers together with its deadline.
package oneshot

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Count(ctx context.Context, api orchard.Interface) (int, error) {
	limit, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	synced := trees.Informer().HasSynced
	factory.Start(limit.Done())
	if !cache.WaitForCacheSync(limit.Done(), synced) {
		return 0, limit.Err()
	}
	all, err := trees.Lister().List(labels.Everything())
	return len(all), err
}
