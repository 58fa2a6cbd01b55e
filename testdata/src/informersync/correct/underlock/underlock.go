// One lock is held from the creation of the informer until it has synced, and the reader takes it too.
package underlock

import (
	"context"
	"log"
	"sync"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type catalog struct {
	api  kubernetes.Interface
	mu   sync.Mutex
	pods corelisters.PodLister
}

func (c *catalog) open(ctx context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	factory := informers.NewSharedInformerFactory(c.api, 0)
	c.pods = factory.Core().V1().Pods().Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
}

func (c *catalog) show() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.pods != nil {
		log.Print(c.pods.List(labels.Everything()))
	}
}

func Run(ctx context.Context, api kubernetes.Interface) {
	c := &catalog{api: api}
	go c.open(ctx)
	go c.show()
}
