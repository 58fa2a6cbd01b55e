// The indexer of a hand-built informer is read after its HasSynced.
package fixed

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Pears(ctx context.Context, source cache.ListerWatcher, indexers cache.Indexers) ([]any, error) {
	trees := cache.NewSharedIndexInformer(source, &orchard.Tree{}, 0, indexers)
	go trees.Run(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), trees.HasSynced) {
		return nil, ctx.Err()
	}
	return trees.GetIndexer().ByIndex("variety", "pear")
}
