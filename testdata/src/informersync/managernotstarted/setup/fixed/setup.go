// The API reader needs no started manager.
package fixed

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	key := client.ObjectKey{Namespace: "shop", Name: "prices"}
	err = mgr.GetAPIReader().Get(ctx, key, &corev1.ConfigMap{})
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}
