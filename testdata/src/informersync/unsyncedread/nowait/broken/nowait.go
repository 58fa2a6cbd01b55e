// A lister is read right after Start, with no wait.
package broken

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
	factory.Start(ctx.Done())
	return secrets.List(labels.Everything()) // want `Secret informer.* before this.*Secrets.*\(unsynced-read\)`
}
