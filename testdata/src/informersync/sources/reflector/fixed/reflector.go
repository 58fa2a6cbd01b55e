// A poll on the reflector's resource version waits for its first list.
package fixed

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Dump(ctx context.Context, source cache.ListerWatcher) error {
	store := cache.NewStore(cache.MetaNamespaceKeyFunc)
	reflector := cache.NewReflector(source, &orchard.Tree{}, store, 0)
	go reflector.Run(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), func() bool { return reflector.LastSyncResourceVersion() != "" }) {
		return ctx.Err()
	}
	return cache.ListAll(store, labels.Everything(), func(tree any) { fmt.Println(tree) })
}
