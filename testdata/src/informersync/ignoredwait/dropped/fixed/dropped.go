// Each entry of the factory's result is tested.
package fixed

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Secrets(ctx context.Context, api kubernetes.Interface) ([]*corev1.Secret, error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	secrets := factory.Core().V1().Secrets().Lister()
	factory.Start(ctx.Done())
	limit, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for kind, synced := range factory.WaitForCacheSync(limit.Done()) {
		if !synced {
			return nil, fmt.Errorf("%v did not sync", kind)
		}
	}
	return secrets.List(labels.Everything())
}
