// The indexer of a hand-built informer is read with no wait.
package broken

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Pears(ctx context.Context, source cache.ListerWatcher, indexers cache.Indexers) ([]any, error) {
	trees := cache.NewSharedIndexInformer(source, &orchard.Tree{}, 0, indexers)
	go trees.Run(ctx.Done())
	return trees.GetIndexer().ByIndex("variety", "pear") // want `Tree informer.* before this.*Pears.*\(unsynced-read\)`
}
