// The manager's cache is listed before Start.
package broken

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	var services corev1.ServiceList
	if err := mgr.GetCache().List(ctx, &services); err != nil { // want `Run.*Service.*\(manager-not-started\)`
		return err
	}
	fmt.Println(len(services.Items))
	return mgr.Start(ctx)
}
