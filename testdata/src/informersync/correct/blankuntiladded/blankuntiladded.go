// An empty object says "none yet", and a handler reacts when the real one arrives.
package blankuntiladded

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

type Shop struct{ configs corelisters.ConfigMapLister }

func Open(ctx context.Context, api kubernetes.Interface, changed func(any)) (*Shop, error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	configs := factory.Core().V1().ConfigMaps()
	configs.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: changed})
	s := &Shop{configs: configs.Lister()}
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	_, err := api.CoreV1().ConfigMaps("shop").Create(ctx, &corev1.ConfigMap{}, metav1.CreateOptions{})
	return s, err
}

func (s *Shop) Prices() *corev1.ConfigMap {
	prices, err := s.configs.ConfigMaps("shop").Get("prices")
	if apierrors.IsNotFound(err) {
		return &corev1.ConfigMap{}
	}
	return prices
}
