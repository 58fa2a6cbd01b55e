// A goroutine reads through the cached client once the manager is elected.
package elected

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	go func() {
		<-mgr.Elected()
		log.Print(mgr.GetClient().List(ctx, &corev1.ServiceList{}))
	}()
	return mgr.Start(ctx)
}
