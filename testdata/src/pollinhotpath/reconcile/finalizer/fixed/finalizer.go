// It looks once and requeues.
package fixed

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Children interface {
	Delete(ctx context.Context, name string) error
	Get(ctx context.Context, name string) (any, error)
}

type Reconciler struct{ children Children }

func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	if err := r.children.Delete(ctx, request.Name); err != nil && !errors.IsNotFound(err) {
		return reconcile.Result{}, err
	}
	gone := func() (bool, error) {
		_, err := r.children.Get(ctx, request.Name)
		if errors.IsNotFound(err) {
			return true, nil
		}
		return false, err
	}
	if done, err := gone(); !done {
		return reconcile.Result{RequeueAfter: time.Second}, err
	}
	return reconcile.Result{}, nil
}
