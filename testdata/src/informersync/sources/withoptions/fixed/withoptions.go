// The controller of NewInformerWithOptions is waited for, by the spellings that take a context.
package fixed

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Keys(ctx context.Context, source cache.ListerWatcher) []string {
	store, controller := cache.NewInformerWithOptions(cache.InformerOptions{ListerWatcher: source, ObjectType: &orchard.Tree{}})
	go controller.RunWithContext(ctx)
	if !cache.WaitForNamedCacheSyncWithContext(ctx, controller.HasSynced) {
		return nil
	}
	return store.ListKeys()
}
