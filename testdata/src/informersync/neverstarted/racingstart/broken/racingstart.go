// An informer is first requested after go Start, so its wait can hang.
package broken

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
	go factory.Start(ctx.Done())
	informer := services.Informer() // want `Service.*Start.*\(never-started\)`
	if !cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
		return nil, ctx.Err()
	}
	return services.Lister().List(labels.Everything())
}
