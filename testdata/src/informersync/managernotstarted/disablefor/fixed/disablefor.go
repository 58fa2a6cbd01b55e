// A type listed in DisableFor bypasses the cache.
package fixed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := manager.New(config, manager.Options{
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
	})
	if err != nil {
		return err
	}
	if err := mgr.GetClient().Get(ctx, client.ObjectKey{Name: "token"}, &corev1.Secret{}); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
