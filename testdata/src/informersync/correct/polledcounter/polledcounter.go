// A worker that looks at a handler's counter again and again expects it to grow.
package polledcounter

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type tally struct {
	mu   sync.Mutex
	seen int
}

func (t *tally) add(any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.seen++
}

func (t *tally) count() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.seen
}

func Run(ctx context.Context, api orchard.Interface, progress func(int)) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, t := factory.Orchard().V1().Trees().Informer(), &tally{}
	trees.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: t.add})
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), trees.HasSynced) {
		return
	}
	wait.Until(func() { progress(t.count()) }, time.Second, ctx.Done())
}
