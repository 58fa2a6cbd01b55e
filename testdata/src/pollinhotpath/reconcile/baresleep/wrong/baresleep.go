// A queue worker sleeps after each patch to let its cache catch up.
package wrong

import (
	"time"

	"k8s.io/client-go/util/workqueue"
)

type Worker struct {
	queue workqueue.TypedRateLimitingInterface[string]
	patch func(key string) (changed bool)
}

func (w *Worker) Run() {
	for w.next() {
	}
}

func (w *Worker) next() bool {
	key, shutDown := w.queue.Get()
	if shutDown {
		return false
	}
	defer w.queue.Done(key)
	w.handle(key)
	return true
}

func (w *Worker) handle(key string) {
	if w.patch(key) {
		time.Sleep(time.Second) // want `sleeps for 1s.*handle.*\(poll-in-reconcile\)`
	}
}
