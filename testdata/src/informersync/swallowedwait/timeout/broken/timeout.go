// A wait that times out is answered with a made-up object and a nil error.
package broken

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

func Prices(ctx context.Context, api kubernetes.Interface) (*corev1.ConfigMap, error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	configs := factory.Core().V1().ConfigMaps()
	synced := configs.Informer().HasSynced
	factory.Start(ctx.Done())
	limit, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if !cache.WaitForCacheSync(limit.Done(), synced) { // want `Prices.*ConfigMap.*\(swallowed-wait\)`
		return &corev1.ConfigMap{}, nil
	}
	return configs.Lister().ConfigMaps("shop").Get("prices")
}
