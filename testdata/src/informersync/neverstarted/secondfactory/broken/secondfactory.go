// Of two factories, only one is started.
package broken

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Survey(ctx context.Context, api kubernetes.Interface, farm orchard.Interface) error {
	builtin, custom := informers.NewSharedInformerFactory(api, 0), orchard.NewSharedInformerFactory(farm, 0)
	secrets := builtin.Core().V1().Secrets().Informer()
	trees := custom.Orchard().V1().Trees().Informer() // want `Tree.*\(never-started\)`
	builtin.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), secrets.HasSynced, trees.HasSynced) {
		return ctx.Err()
	}
	return nil
}
