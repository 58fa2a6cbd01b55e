// A runnable reads after the manager has started its caches.
package fixedrunnable

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	key := client.ObjectKey{Namespace: "shop", Name: "prices"}
	err = mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		return mgr.GetClient().Get(ctx, key, &corev1.ConfigMap{})
	}))
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}
