// go Start is followed by a wait for an informer that is already registered.
package fixed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

func Services(ctx context.Context, api kubernetes.Interface) ([]*corev1.Service, error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	services := factory.Core().V1().Services()
	informer := services.Informer()
	go factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
		return nil, ctx.Err()
	}
	return services.Lister().List(labels.Everything())
}
