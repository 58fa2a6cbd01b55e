// The owner of the factory has started it, or the wait in Run could not end. The Start in Sync is for later requests.
package repeatedstart

import (
	"context"
	"log"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

type Controller struct {
	factory informers.SharedInformerFactory
	pods    corelisters.PodLister
	synced  cache.InformerSynced
	sync    func(context.Context)
}

func New(factory informers.SharedInformerFactory) *Controller {
	pods := factory.Core().V1().Pods()
	c := &Controller{factory: factory, pods: pods.Lister(), synced: pods.Informer().HasSynced}
	c.sync = func(ctx context.Context) {
		log.Print(c.pods.List(labels.Everything()))
		c.factory.Start(ctx.Done())
	}
	return c
}

func (c *Controller) Run(ctx context.Context) {
	if cache.WaitForCacheSync(ctx.Done(), c.synced) {
		c.sync(ctx)
	}
}

func (c *Controller) Sync(ctx context.Context) { c.sync(ctx) }
