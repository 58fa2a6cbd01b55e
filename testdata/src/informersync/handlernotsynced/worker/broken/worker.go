// A periodic worker acts on a set that a handler builds, after the informer's HasSynced only.
package broken

import (
	"context"
	"log"
	"os"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

type roster struct {
	mu      sync.Mutex
	tenants map[string]bool
}

func (r *roster) add(object any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tenants[object.(*corev1.Namespace).Name] = true
}

func (r *roster) has(name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tenants[name]
}

func Sweep(ctx context.Context, api kubernetes.Interface, folders []string) error {
	factory := informers.NewSharedInformerFactory(api, 0)
	r := &roster{tenants: map[string]bool{}}
	tenants := factory.Core().V1().Namespaces().Informer()
	_, err := tenants.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: r.add}) // want `tenants.*Namespace.*\(handler-not-synced\)`
	if err != nil {
		return err
	}
	factory.Start(ctx.Done())
	if !cache.WaitFor(ctx, "tenants", tenants.HasSyncedChecker()) {
		return ctx.Err()
	}
	wait.Until(func() {
		for _, folder := range folders {
			if !r.has(folder) {
				log.Print(os.RemoveAll(folder))
			}
		}
	}, time.Hour, ctx.Done())
	return nil
}
