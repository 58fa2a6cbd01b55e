// The store of NewInformerWithOptions is read with no wait.
package broken

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Keys(ctx context.Context, source cache.ListerWatcher) []string {
	store, controller := cache.NewInformerWithOptions(cache.InformerOptions{ListerWatcher: source, ObjectType: &orchard.Tree{}})
	go controller.RunWithContext(ctx)
	return store.ListKeys() // want `Keys.*\(unsynced-read\)`
}
