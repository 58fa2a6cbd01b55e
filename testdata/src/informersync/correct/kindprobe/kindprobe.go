// The read only asks whether the kind exists, and expects the cache not to have started.
package kindprobe

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func isEarly(err error) bool {
	early := &cache.ErrCacheNotStarted{}
	return errors.As(err, &early)
}

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	if err := mgr.GetClient().Get(ctx, client.ObjectKey{Name: "any"}, &corev1.ConfigMap{}); err != nil && !isEarly(err) {
		return err
	}
	return mgr.Start(ctx)
}
