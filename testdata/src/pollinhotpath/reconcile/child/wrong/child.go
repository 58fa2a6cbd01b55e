// A reconciler polls, through a helper, until a child that it has created is ready.
package wrong

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Workshop interface {
	Order(name string) error
	Finished(name string) (bool, error)
}

type Reconciler struct{ workshop Workshop }

func (r *Reconciler) awaitChild(name string) error {
	return wait.PollImmediate(time.Second, 5*time.Minute, func() (bool, error) { return r.workshop.Finished(name) }) // want `Reconcile.*up to 5m0s.*awaitChild.*\(poll-in-reconcile\)`
}

func (r *Reconciler) Reconcile(_ context.Context, request reconcile.Request) (reconcile.Result, error) {
	if err := r.workshop.Order(request.Name); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{}, r.awaitChild(request.Name)
}
