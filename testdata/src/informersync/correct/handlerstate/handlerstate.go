// Each of these readers is independent of how far its handler has come with the first list.
package handlerstate

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

var publish func(string)

type tally struct {
	mu    sync.Mutex
	names map[string]bool
}

func (t *tally) add(object any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.names[object.(*corev1.Pod).Name] = true
}

func (t *tally) show() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for name := range t.names {
		publish(name)
	}
}

func watch(ctx context.Context, api kubernetes.Interface, handler cache.ResourceEventHandlerFuncs) {
	factory := informers.NewSharedInformerFactory(api, 0)
	factory.Core().V1().Pods().Informer().AddEventHandler(handler)
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
}

func OnlyDeletions(ctx context.Context, api kubernetes.Interface) {
	t := &tally{names: map[string]bool{}}
	watch(ctx, api, cache.ResourceEventHandlerFuncs{DeleteFunc: t.add})
	t.show()
}

func AtShutdown(ctx context.Context, api kubernetes.Interface) {
	t := &tally{names: map[string]bool{}}
	watch(ctx, api, cache.ResourceEventHandlerFuncs{AddFunc: t.add})
	<-ctx.Done()
	t.show()
}

func Seeded(ctx context.Context, api kubernetes.Interface, first *corev1.Pod) func() {
	t := &tally{names: map[string]bool{}}
	t.add(first)
	watch(ctx, api, cache.ResourceEventHandlerFuncs{AddFunc: t.add})
	return t.show
}
