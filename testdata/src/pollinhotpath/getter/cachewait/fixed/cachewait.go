// The getter tests the cache and returns an error.
package fixed

import (
	"context"
	"errors"

	"k8s.io/client-go/tools/cache"
)

type Census struct{ informer cache.SharedIndexInformer }

func (c *Census) Keys(ctx context.Context) ([]string, error) {
	if !c.informer.HasSynced() {
		return nil, errors.New("not synced")
	}
	return c.informer.GetStore().ListKeys(), nil
}
