// The program creates the object itself, and a helper makes one up when the synced cache lacks it.
package broken

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type Shop struct{ configs corelisters.ConfigMapLister }

func Open(ctx context.Context, api kubernetes.Interface) (*Shop, error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	s := &Shop{configs: factory.Core().V1().ConfigMaps().Lister()}
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	_, err := api.CoreV1().ConfigMaps("shop").Create(ctx, defaultPrices(), metav1.CreateOptions{})
	return s, err
}

func (s *Shop) Prices() *corev1.ConfigMap {
	prices, err := s.configs.ConfigMaps("shop").Get("prices") // want `Prices.*ConfigMap.*\(empty-cache\)`
	if apierrors.IsNotFound(err) {
		return defaultPrices()
	}
	return prices
}

func defaultPrices() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "prices"}}
}
