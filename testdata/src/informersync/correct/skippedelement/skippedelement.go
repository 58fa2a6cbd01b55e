// A miss that only leaves one element out of a list makes nothing up, even if the program creates that kind.
package skippedelement

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type Shop struct{ configs corelisters.ConfigMapLister }

func Open(ctx context.Context, api kubernetes.Interface, first *corev1.ConfigMap) (*Shop, error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	s := &Shop{configs: factory.Core().V1().ConfigMaps().Lister()}
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	_, err := api.CoreV1().ConfigMaps("shop").Create(ctx, first, metav1.CreateOptions{})
	return s, err
}

func (s *Shop) Menus(names []string) ([]*corev1.ConfigMap, error) {
	menus := []*corev1.ConfigMap{}
	for _, name := range names {
		menu, err := s.configs.ConfigMaps("shop").Get(name)
		if err != nil {
			continue
		}
		menus = append(menus, menu)
	}
	return menus, nil
}
