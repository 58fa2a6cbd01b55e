// Writes and unstructured reads through a manager's client do not touch its cache.
package uncachedcalls

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"informersync/orchard"
)

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	if err := mgr.GetClient().Create(ctx, &orchard.Plot{}); err != nil {
		return err
	}
	if err := mgr.GetClient().Get(ctx, client.ObjectKey{Name: "north"}, &unstructured.Unstructured{}); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
