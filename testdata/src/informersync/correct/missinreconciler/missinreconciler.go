// After a proper wait, a reconciler takes a miss to mean "deleted" or "create it".
package missinreconciler

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"informersync/orchard"
)

type reconciler struct {
	api   orchard.Interface
	trees orchard.TreeLister
	plots orchard.PlotLister
	queue workqueue.TypedRateLimitingInterface[string]
}

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	r := &reconciler{api: api, trees: factory.Orchard().V1().Trees().Lister(), plots: factory.Orchard().V1().Plots().Lister(), queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	factory.Orchard().V1().Plots().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		if key, err := cache.MetaNamespaceKeyFunc(object); err == nil {
			r.queue.Add(key)
		}
	}})
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	wait.Until(func() {
		name, _ := r.queue.Get()
		defer r.queue.Done(name)
		fmt.Println(r.firstTree(ctx, name))
	}, time.Second, ctx.Done())
}

func (r *reconciler) firstTree(ctx context.Context, plot string) (*orchard.Tree, error) {
	if _, err := r.plots.Get(plot); apierrors.IsNotFound(err) {
		return nil, nil
	}
	tree, err := r.trees.Get(plot)
	if apierrors.IsNotFound(err) {
		return r.api.Trees().Create(ctx, &orchard.Tree{Variety: "pear"}, metav1.CreateOptions{})
	}
	return tree, err
}
