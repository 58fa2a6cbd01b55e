// State that a handler builds is also filled from the lister before its first use.
package prefilled

import (
	"context"
	"sync"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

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
	trees, r := factory.Orchard().V1().Trees(), &register{}
	trees.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: r.add})
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), trees.Informer().HasSynced) {
		return ctx.Err()
	}
	existing, err := trees.Lister().List(labels.Everything())
	if err != nil {
		return err
	}
	for _, tree := range existing {
		r.add(tree)
	}
	publish(r.all())
	return nil
}
