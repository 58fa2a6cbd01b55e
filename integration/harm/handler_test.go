package harm

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

const linkInterval = 200 * time.Millisecond

// A wirer connects each workload once the workload's link is up.
type wirer struct {
	linkIsUp func(workload string) bool

	mu        sync.Mutex
	connected map[string]time.Time
}

func (w *wirer) connect(workload string) bool {
	if !w.linkIsUp(workload) {
		return false
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.connected[workload] = time.Now()
	return true
}

func (w *wirer) pollingHandler(ctx context.Context) func(any) {
	return func(workload any) {
		// A workload whose link never comes up is left unconnected.
		_ = wait.PollUntilContextTimeout(ctx, linkInterval, time.Minute, true, func(context.Context) (bool, error) {
			return w.connect(workload.(*corev1.Node).Name), nil
		})
	}
}

// queueingHandler is the remedy.
func (w *wirer) queueingHandler(ctx context.Context) func(any) {
	queue := workqueue.NewTypedDelayingQueue[string]()
	context.AfterFunc(ctx, queue.ShutDown)
	go func() {
		for {
			workload, stopped := queue.Get()
			if stopped {
				return
			}
			if !w.connect(workload) {
				queue.AddAfter(workload, linkInterval)
			}
			queue.Done(workload)
		}
	}()
	return func(workload any) { queue.Add(workload.(*corev1.Node).Name) }
}

// poll-in-handler. The shape occurs in OVN-Kubernetes, where the pod handler of
// (*BaseNodeNetworkController).watchPodsDPU reaches waitForPodInterface.
//
//  1. A workload is added whose link takes 30 seconds to come up.
//  2. The handler polls for that link.
//  3. A second workload is added, whose link is up already.
//  4. Its event waits behind the poll, so it is connected 30 seconds late.
//
// The remedy is to enqueue a key, and let a worker requeue it until it can go on.
func TestOneSlowLinkHoldsUpAnotherWorkload(t *testing.T) {
	const slow = 30 * time.Second
	type delays map[string]time.Duration
	compare(t, delays{"slow": slow, "quick": slow}, delays{"slow": slow, "quick": 0}, func(t *testing.T, remedied bool) delays {
		workloads := newResource(t)
		workloads.start()
		advance(time.Second)

		began := time.Now()
		w := &wirer{
			linkIsUp:  func(workload string) bool { return workload == "quick" || time.Since(began) >= slow },
			connected: map[string]time.Time{},
		}
		handler := w.pollingHandler
		if remedied {
			handler = w.queueingHandler
		}
		_, err := workloads.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: handler(t.Context())})
		require.NoError(t, err)
		workloads.create("slow", nil)
		advance(0)
		workloads.create("quick", nil)
		advance(time.Minute)

		w.mu.Lock()
		defer w.mu.Unlock()
		got := delays{}
		for workload, at := range w.connected {
			got[workload] = at.Sub(began)
		}
		return got
	})
}
