package harm

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
)

const probeTimeout = time.Second

// A mutex is a lock made of a channel, because a bubble's clock stands still
// while a goroutine waits for a sync.Mutex.
type mutex chan struct{}

func (m mutex) lock()   { m <- struct{}{} }
func (m mutex) unlock() { <-m }

// A pool hands out hosts that have answered a probe.
type pool struct {
	answers       func(host string) bool
	probeUnlocked bool // the remedy

	mu     mutex
	usable map[string]bool
}

func (p *pool) probe(host string) bool {
	for began := time.Now(); time.Since(began) < probeTimeout; time.Sleep(probeTimeout / 10) {
		if p.answers(host) {
			return true
		}
	}
	return false
}

func (p *pool) onAdd(object any) {
	host := object.(*corev1.Node).Name
	var usable bool
	if p.probeUnlocked {
		usable = p.probe(host)
		p.mu.lock()
	} else {
		p.mu.lock()
		usable = p.probe(host)
	}
	defer p.mu.unlock()
	p.usable[host] = usable
}

func (p *pool) pick() string {
	p.mu.lock()
	defer p.mu.unlock()
	for host, usable := range p.usable {
		if usable {
			return host
		}
	}
	return ""
}

// poll-under-lock. The shape occurs in OVN-Kubernetes, where
// (*egressIPClusterController).isEgressNodeReachable holds the allocator's lock
// through isReachableLegacy.
//
//  1. The pool has one healthy host.
//  2. A host that does not answer is added. The handler takes the lock, and probes it.
//  3. Another goroutine asks for a host, and the healthy one would do.
//  4. It waits for the lock until the probe has timed out.
//
// The remedy is to probe without the lock.
func TestADeadHostStallsTheUseOfAHealthyOne(t *testing.T) {
	compare(t, probeTimeout, 0, func(t *testing.T, remedied bool) time.Duration {
		p := &pool{
			answers:       func(host string) bool { return host == "healthy" },
			probeUnlocked: remedied,
			mu:            make(mutex, 1),
			usable:        map[string]bool{},
		}
		hosts := newResource(t)
		_, err := hosts.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: p.onAdd})
		require.NoError(t, err)
		hosts.create("healthy", nil)
		hosts.start()
		advance(time.Second)
		hosts.create("dead", nil)
		advance(0)

		asked := time.Now()
		require.Equal(t, "healthy", p.pick())
		waited := time.Since(asked)

		advance(probeTimeout)
		require.Equal(t, map[string]bool{"healthy": true, "dead": false}, p.usable)
		return waited
	})
}
