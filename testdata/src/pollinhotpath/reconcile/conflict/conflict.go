// RetryOnConflict is no poll, even in a reconciler.
package conflict

import (
	"context"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Reconciler struct{ update func(name string) error }

func (r *Reconciler) Reconcile(_ context.Context, request reconcile.Request) (reconcile.Result, error) {
	return reconcile.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error { return r.update(request.Name) })
}
