// A reconciler blocks, with no deadline, on an informer that it has just started.
package wrong

import (
	"context"
	"log"
	"time"

	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type Reconciler struct {
	informerFor func(kind string) (informer cache.SharedIndexInformer, isNew bool)
	stop        <-chan struct{}
}

func (r *Reconciler) Reconcile(_ context.Context, request reconcile.Request) (reconcile.Result, error) {
	informer, isNew := r.informerFor(request.Name)
	if isNew {
		go informer.Run(r.stop)
	}
	if !cache.WaitForCacheSync(r.stop, informer.HasSynced) { // want `Reconcile.*cache.*\(poll-in-reconcile\)`
		return reconcile.Result{RequeueAfter: time.Second}, nil
	}
	log.Print(informer.GetStore().ListKeys())
	return reconcile.Result{}, nil
}
