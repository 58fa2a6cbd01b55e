// WaitForCacheSyncWithContext comes after StartWithContext.
package fixed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Secrets(ctx context.Context, api kubernetes.Interface) ([]*corev1.Secret, error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	secrets := factory.Core().V1().Secrets().Lister()
	factory.StartWithContext(ctx)
	if err := factory.WaitForCacheSyncWithContext(ctx).AsError(); err != nil {
		return nil, err
	}
	return secrets.List(labels.Everything())
}
