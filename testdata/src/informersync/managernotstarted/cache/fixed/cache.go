// The manager's cache is listed after go Start and its wait.
package fixed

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
	go mgr.Start(ctx)
	if !mgr.GetCache().WaitForCacheSync(ctx) {
		return ctx.Err()
	}
	var services corev1.ServiceList
	if err := mgr.GetCache().List(ctx, &services); err != nil {
		return err
	}
	fmt.Println(len(services.Items))
	return nil
}
