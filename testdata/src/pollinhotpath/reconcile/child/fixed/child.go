// It tests once and requeues.
package fixed

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Workshop interface {
	Order(name string) error
	Finished(name string) (bool, error)
}

type Reconciler struct{ workshop Workshop }

func (r *Reconciler) Reconcile(_ context.Context, request reconcile.Request) (reconcile.Result, error) {
	if err := r.workshop.Order(request.Name); err != nil {
		return reconcile.Result{}, err
	}
	if finished, err := r.workshop.Finished(request.Name); err != nil || !finished {
		return reconcile.Result{RequeueAfter: time.Second}, err
	}
	return reconcile.Result{}, nil
}
