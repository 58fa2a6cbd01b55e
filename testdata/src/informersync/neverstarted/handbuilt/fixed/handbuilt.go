// A hand-built informer is run before its wait.
package fixed

import (
	"context"

	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

func Await(ctx context.Context, api kubernetes.Interface) bool {
	tenants := coreinformers.NewNamespaceInformer(api, 0, nil)
	go tenants.RunWithContext(ctx)
	return cache.WaitForCacheSync(ctx.Done(), tenants.HasSynced)
}
