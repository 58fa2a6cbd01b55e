// All that the function tells is how its wait has gone.
package syncverdict

import (
	"context"
	"time"

	"k8s.io/client-go/informers"
)

type Collector struct {
	factory informers.SharedInformerFactory
}

func (c *Collector) Health() bool {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	for _, synced := range c.factory.WaitForCacheSync(ctx.Done()) {
		if !synced {
			return false
		}
	}
	return true
}
