// A Get may come before the sync if its miss is put to the API server.
package livefallback

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Banner(ctx context.Context, api kubernetes.Interface) (*corev1.ConfigMap, error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	configs := factory.Core().V1().ConfigMaps().Lister()
	factory.Start(ctx.Done())
	banner, err := configs.ConfigMaps("shop").Get("banner")
	if apierrors.IsNotFound(err) {
		return api.CoreV1().ConfigMaps("shop").Get(ctx, "banner", metav1.GetOptions{})
	}
	return banner, err
}
