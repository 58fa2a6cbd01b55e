package harm

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"github.com/startuplint/startuplint/integration/apitest"
)

type target struct{ name, app string }

// A catalogue publishes a target for each backend, with the app of its owner.
// Only an event of the backend makes it do so.
type catalogue struct {
	backends, owners *resource
	queue            workqueue.TypedInterface[*corev1.Node]
	published        chan target
	waitForOwners    bool // the remedy
}

func (c *catalogue) onAdd(backend any) { c.queue.Add(backend.(*corev1.Node)) }

func (c *catalogue) run(ctx context.Context) {
	c.backends.start()
	c.owners.start()
	synced := []cache.InformerSynced{c.backends.Informer().HasSynced}
	if c.waitForOwners {
		synced = append(synced, c.owners.Informer().HasSynced)
	}
	if !cache.WaitForCacheSync(ctx.Done(), synced...) {
		return
	}
	for {
		backend, stopped := c.queue.Get()
		if stopped {
			return
		}
		next := target{name: backend.Name}
		if owner, err := c.owners.Lister().Get(backend.Labels["owner"]); err == nil {
			next.app = owner.Labels["app"]
		}
		c.published <- next
		c.queue.Done(backend)
	}
}

// unsynced-read. The shape occurs in Prometheus, where (*EndpointSlice).Run of
// the Kubernetes discovery reaches podLabels, which reads the ReplicaSet informer.
//
//  1. The backends are listed. The list of owners is slow, and no wait covers it.
//  2. The worker misses a backend's owner, and publishes the target without its app.
//  3. The list arrives, but owners have no handler and there is no resync.
//  4. The target stays without its app for as long as the backend does not change.
//
// The remedy is to add the owners' HasSynced to the wait.
func TestATargetLosesALabelUntilItNextChanges(t *testing.T) {
	compare(t, target{name: "web-1"}, target{name: "web-1", app: "shop"}, func(t *testing.T, remedied bool) target {
		backends, owners := newResource(t), newResource(t)
		backends.create("web-1", map[string]string{"owner": "web"})
		owners.create("web", map[string]string{"app": "shop"})
		listOwners := owners.proxy.Delay(apitest.List)

		c := &catalogue{
			backends: backends, owners: owners, waitForOwners: remedied,
			queue: workqueue.NewTyped[*corev1.Node](), published: make(chan target, 10),
		}
		defer c.queue.ShutDown()
		_, err := backends.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: c.onAdd})
		require.NoError(t, err)
		go c.run(t.Context())
		advance(time.Second)
		listOwners()
		advance(time.Hour)

		require.True(t, owners.Informer().HasSynced())
		require.Len(t, c.published, 1, "nothing publishes the target again")
		return <-c.published
	})
}
