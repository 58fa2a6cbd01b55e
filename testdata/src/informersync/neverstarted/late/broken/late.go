// Holding an accessor registers nothing, so the lister is first requested after Start.
package broken

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Secrets(ctx context.Context, api kubernetes.Interface) ([]*corev1.Secret, error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	secrets := factory.Core().V1().Secrets()
	factory.Start(ctx.Done())
	lister := secrets.Lister() // want `Secret.*Start.*\(never-started\)`
	factory.WaitForCacheSync(ctx.Done())
	return lister.List(labels.Everything())
}
