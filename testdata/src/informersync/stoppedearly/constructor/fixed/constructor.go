// A constructor runs an informer on its caller's context.
package fixed

import (
	"context"
	"time"

	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

func NewTenantStore(ctx context.Context, api kubernetes.Interface) (cache.Store, error) {
	tenants := coreinformers.NewNamespaceInformer(api, 0, nil)
	limit, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	go tenants.Run(ctx.Done())
	if !cache.WaitForCacheSync(limit.Done(), tenants.HasSynced) {
		return nil, limit.Err()
	}
	return tenants.GetStore(), nil
}
