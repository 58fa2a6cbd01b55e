// A registration's HasSynced is kept in a slice, and tested through a library's struct.
package storedregistration

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"informersync/correct/storedregistration/barrier"
	"informersync/orchard"
)

type register struct {
	mu    sync.Mutex
	names []string
}

func (r *register) add(tree any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.names = append(r.names, tree.(*orchard.Tree).Name)
}

func (r *register) all() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.names
}

func Run(ctx context.Context, api orchard.Interface, publish func([]string)) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees, r := factory.Orchard().V1().Trees().Informer(), &register{}
	registration, err := trees.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: r.add})
	if err != nil {
		return err
	}
	var conditions []func() bool
	conditions = append(conditions, trees.HasSynced, registration.HasSynced)
	factory.Start(ctx.Done())
	all := barrier.Barrier{Conditions: conditions}
	if err := wait.PollUntilContextCancel(ctx, time.Second, true, all.Passed); err != nil {
		return err
	}
	publish(r.all())
	return nil
}
