// A readiness check is only registered before Start.
package fixed

import (
	"context"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	check := func(*http.Request) error {
		return mgr.GetClient().List(ctx, &corev1.ServiceList{})
	}
	if err := mgr.AddReadyzCheck("services", check); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
