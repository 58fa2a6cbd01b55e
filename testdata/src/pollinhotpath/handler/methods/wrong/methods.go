// The handler is a type with the three methods, behind a filter.
package wrong

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type tracker struct {
	delivered func(any) bool
	queue     workqueue.TypedInterface[any]
}

func (t *tracker) OnAdd(object any, _ bool) {
	if wait.Poll(time.Second, time.Minute, func() (bool, error) { return t.delivered(object), nil }) != nil { // want `OnAdd.*up to 1m0s.*\(poll-in-handler\)`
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
