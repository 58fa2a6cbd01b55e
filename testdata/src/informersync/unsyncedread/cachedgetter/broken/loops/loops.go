// Package loops builds controllers that wait for the informers they are given, and for no others.
package loops

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type Informer interface {
	AddEventHandler(cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error)
	HasSynced() bool
}

type Controller interface{ Run(context.Context) }

type Builder struct {
	sync      func(context.Context) error
	informers []Informer
}

func New() *Builder { return &Builder{} }

func (b *Builder) WithSync(sync func(context.Context) error) *Builder {
	b.sync = sync
	return b
}

func (b *Builder) WithInformers(informers ...Informer) *Builder {
	b.informers = append(b.informers, informers...)
	return b
}

func (b *Builder) ToController() Controller {
	c := &controller{sync: b.sync, queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[string]())}
	for _, informer := range b.informers {
		informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { c.queue.Add("sync") }})
		c.synced = append(c.synced, informer.HasSynced)
	}
	return c
}

type controller struct {
	sync   func(context.Context) error
	synced []cache.InformerSynced
	queue  workqueue.TypedRateLimitingInterface[string]
}

func (c *controller) Run(ctx context.Context) {
	if !cache.WaitForCacheSync(ctx.Done(), c.synced...) {
		return
	}
	wait.UntilWithContext(ctx, c.work, time.Second)
}

func (c *controller) work(ctx context.Context) {
	key, _ := c.queue.Get()
	defer c.queue.Done(key)
	if err := c.sync(ctx); err != nil {
		c.queue.AddRateLimited(key)
	}
}
