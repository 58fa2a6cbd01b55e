// A gate on the registration is waited for before the state is served.
package fixedgate

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/startuplint/startuplint/gate/kubegate"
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
	registration, err := factory.Orchard().V1().Trees().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: t.add})
	if err != nil {
		return err
	}
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	if err := kubegate.Synced(ctx, "tally", time.Minute, registration).Wait(ctx); err != nil {
		return err
	}
	return http.ListenAndServe(":8080", t)
}
