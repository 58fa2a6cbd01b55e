// State that a handler builds is served after the factory's wait, which says nothing of handlers.
package broken

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type tally struct {
	mu        sync.Mutex
	varieties map[string]int
}

func (t *tally) add(object any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.varieties[object.(*orchard.Tree).Variety]++
}

func (t *tally) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	fmt.Fprint(w, t.varieties[r.URL.Path])
}

func Serve(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	t := &tally{varieties: map[string]int{}}
	_, err := factory.Orchard().V1().Trees().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: t.add}) // want `varieties.*Tree.*\(handler-not-synced\)`
	if err != nil {
		return err
	}
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	return http.ListenAndServe(":8080", t)
}
