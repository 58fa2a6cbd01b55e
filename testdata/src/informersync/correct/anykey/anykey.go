// A getter that gives defaults for whichever object is asked for does not count on any one of them.
package anykey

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
	_, err := api.CoreV1().ConfigMaps("shop").Create(ctx, blank("receipts"), metav1.CreateOptions{})
	return s, err
}

type option string

func (s *Shop) Theme() *corev1.ConfigMap { return s.optional("theme") }

func (s *Shop) Banner() *corev1.ConfigMap { return s.optional("banner") }

func (s *Shop) optional(name option) *corev1.ConfigMap {
	config, err := s.lookUp(string(name))
	if apierrors.IsNotFound(err) {
		return blank(string(name))
	}
	return config
}

func (s *Shop) lookUp(name string) (*corev1.ConfigMap, error) {
	return s.configs.ConfigMaps("shop").Get(name)
}

func blank(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}}
}
