// A getter waits for a cache, with a new timeout on every call.
package wrong

import (
	"context"
	"errors"
	"time"

	"k8s.io/client-go/tools/cache"
)

type Census struct{ informer cache.SharedIndexInformer }

func (c *Census) Keys(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if !cache.WaitForCacheSync(ctx.Done(), c.informer.HasSynced) { // want `Keys.*up to 5s.*\(poll-in-getter\)`
		return nil, errors.New("not synced")
	}
	return c.informer.GetStore().ListKeys(), nil
}
