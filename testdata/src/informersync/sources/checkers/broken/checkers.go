// WaitFor is given the checker of only one of two informers.
package broken

import (
	"context"
	"fmt"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

func Survey(ctx context.Context, api kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(api, 0)
	configs, secrets := factory.Core().V1().ConfigMaps().TypedInformer(), factory.Core().V1().Secrets().TypedInformer()
	factory.StartWithContext(ctx)
	if !cache.WaitFor(ctx, "caches", configs.HasSyncedChecker()) { // want `leaves out the Secret .*Survey.*\(unsynced-read\)`
		return
	}
	fmt.Println(configs.GetStore().List())
	fmt.Println(secrets.GetStore().List())
}
