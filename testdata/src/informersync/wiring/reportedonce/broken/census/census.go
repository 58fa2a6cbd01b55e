// Package census owns its informer.
package census

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Tenants(ctx context.Context, api kubernetes.Interface) ([]*corev1.Namespace, error) {
	factory := informers.NewSharedInformerFactory(api, 0)
	tenants := factory.Core().V1().Namespaces().Lister()
	factory.Start(ctx.Done())
	return tenants.List(labels.Everything()) // want `Namespace informer.* before this.*Tenants.*\(unsynced-read\)`
}
