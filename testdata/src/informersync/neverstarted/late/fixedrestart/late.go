// A second Start picks up the informer that was requested after the first.
package fixedrestart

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
	lister := secrets.Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	return lister.List(labels.Everything())
}
