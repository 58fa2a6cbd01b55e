// Defaults stand in for an object that the program neither pins nor creates.
package optionalobject

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Theme(ctx context.Context, api kubernetes.Interface) *corev1.ConfigMap {
	factory := informers.NewSharedInformerFactory(api, 0)
	configs := factory.Core().V1().ConfigMaps().Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	theme, err := configs.ConfigMaps("shop").Get("theme")
	if err != nil {
		return &corev1.ConfigMap{Data: map[string]string{"colour": "green"}}
	}
	return theme
}
