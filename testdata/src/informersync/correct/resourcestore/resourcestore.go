// A generic resource hands out its store only after the informer has synced.
package resourcestore

import (
	"context"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type resource[T any] struct{ informer cache.SharedIndexInformer }

func (r *resource[T]) store(ctx context.Context) (cache.Store, error) {
	go r.informer.Run(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), r.informer.HasSynced) {
		return nil, ctx.Err()
	}
	return r.informer.GetStore(), nil
}

func Keys(ctx context.Context, source cache.ListerWatcher) ([]string, error) {
	trees := &resource[*orchard.Tree]{cache.NewSharedIndexInformer(source, &orchard.Tree{}, 0, nil)}
	store, err := trees.store(ctx)
	if err != nil {
		return nil, err
	}
	return store.ListKeys(), nil
}
