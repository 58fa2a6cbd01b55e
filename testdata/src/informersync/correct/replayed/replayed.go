// A goroutine is played twice, since a field that it reads is set after its launch. That makes no second factory.
package replayed

import (
	"context"
	"log"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

type watcher struct {
	api       kubernetes.Interface
	factories map[string]informers.SharedInformerFactory
	report    func(int)
}

func (w *watcher) watch(ctx context.Context, namespace string) {
	if w.report != nil {
		w.report(0)
	}
	factory := informers.NewSharedInformerFactory(w.api, 0)
	factory.Core().V1().Pods().Informer()
	w.factories[namespace] = factory
	w.factories[namespace].Start(ctx.Done())
	w.factories[namespace].WaitForCacheSync(ctx.Done())
}

func (w *watcher) run(ctx context.Context, configured <-chan struct{}) {
	<-configured
	w.watch(ctx, "shop")
	pods, _ := w.factories["shop"].Core().V1().Pods().Lister().List(labels.Everything())
	if w.report != nil {
		w.report(len(pods))
	}
}

func Start(ctx context.Context, api kubernetes.Interface) {
	w := &watcher{api: api, factories: map[string]informers.SharedInformerFactory{}}
	configured := make(chan struct{})
	go w.run(ctx, configured)
	w.report = func(pods int) { log.Print(pods) }
	close(configured)
}
