// The store that a reflector fills is read with no wait.
package broken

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
	return cache.ListAll(store, labels.Everything(), func(tree any) { fmt.Println(tree) }) // want `Tree informer.* before this.*Dump.*\(unsynced-read\)`
}
