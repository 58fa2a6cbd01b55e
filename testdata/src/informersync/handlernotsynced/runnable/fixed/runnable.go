// A runnable waits for the registrations that a helper collects.
package fixed

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

type router struct {
	mu     sync.Mutex
	routes []string
	synced []cache.InformerSynced
}

func (r *router) OnAdd(object any, _ bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.routes = append(r.routes, object.(*corev1.Service).Name)
}

func (r *router) OnUpdate(_, _ any) {}
func (r *router) OnDelete(any)      {}

func (r *router) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	fmt.Fprint(w, r.routes)
}

func (r *router) follow(ctx context.Context, mgr ctrl.Manager, kind client.Object) error {
	informer, err := mgr.GetCache().GetInformer(ctx, kind)
	if err != nil {
		return err
	}
	registration, err := informer.AddEventHandler(r)
	if err != nil {
		return err
	}
	r.synced = append(r.synced, registration.HasSynced)
	return nil
}

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	r := &router{}
	if err := r.follow(ctx, mgr, &corev1.Service{}); err != nil {
		return err
	}
	err = mgr.Add(manager.RunnableFunc(func(ctx context.Context) error {
		if !cache.WaitForCacheSync(ctx.Done(), r.synced...) {
			return ctx.Err()
		}
		return http.ListenAndServe(":8080", r)
	}))
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}
