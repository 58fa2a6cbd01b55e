// On a miss the function builds what ought to exist, for its caller to create. It never returns what is cached.
package desiredobject

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
)

func missing(configs corelisters.ConfigMapLister) *corev1.ConfigMap {
	if _, err := configs.ConfigMaps("shop").Get("prices"); apierrors.IsNotFound(err) {
		return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "prices"}}
	}
	return nil
}

func Ensure(ctx context.Context, api kubernetes.Interface) (err error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	configs := factory.Core().V1().ConfigMaps().Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	if config := missing(configs); config != nil {
		_, err = api.CoreV1().ConfigMaps("shop").Create(ctx, config, metav1.CreateOptions{})
	}
	return err
}
