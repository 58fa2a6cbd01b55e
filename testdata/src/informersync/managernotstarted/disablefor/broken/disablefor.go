// A Secret is read through the cached client before Start.
package broken

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := manager.New(config, manager.Options{})
	if err != nil {
		return err
	}
	if err := mgr.GetClient().Get(ctx, client.ObjectKey{Name: "token"}, &corev1.Secret{}); err != nil { // want `Run.*Secret.*\(manager-not-started\)`
		return err
	}
	return mgr.Start(ctx)
}
