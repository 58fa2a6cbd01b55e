// The method tests once and leaves the rest to a queue.
package fixed

import (
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type tracker struct {
	delivered func(any) bool
	queue     workqueue.TypedInterface[any]
}

func (t *tracker) OnAdd(object any, _ bool) {
	if !t.delivered(object) {
		t.queue.Add(object)
	}
}

func (t *tracker) OnUpdate(_, _ any) {}
func (t *tracker) OnDelete(any)      {}

func Watch(informer cache.SharedIndexInformer, delivered func(any) bool, queue workqueue.TypedInterface[any]) {
	informer.AddEventHandler(cache.FilteringResourceEventHandler{
		FilterFunc: func(object any) bool { return object != nil },
		Handler:    &tracker{delivered: delivered, queue: queue},
	})
}
