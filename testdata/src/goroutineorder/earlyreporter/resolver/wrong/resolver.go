// One actor resolves names while its sibling hands on the addresses, of which there are none at first.
package wrong

import (
	"context"
	"net"
	"sync"
	"time"

	"github.com/oklog/run"
)

type Balancer interface{ Replace(addresses []string) }

type resolver struct {
	mu       sync.RWMutex
	resolved map[string][]string
}

func (r *resolver) resolve(host string) {
	addresses, err := net.LookupHost(host)
	if err != nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.resolved[host] = addresses
}

func (r *resolver) addresses() (all []string) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	for _, addresses := range r.resolved {
		all = append(all, addresses...)
	}
	return all
}

func repeat(stop <-chan struct{}, turn func()) error {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		turn()
		select {
		case <-stop:
			return nil
		case <-ticker.C:
		}
	}
}

func Enlist(ctx context.Context, actors *run.Group, host string, balancer Balancer) {
	ctx, cancel := context.WithCancel(ctx)
	r := &resolver{resolved: map[string][]string{}}
	actors.Add(func() error {
		return repeat(ctx.Done(), func() { r.resolve(host) })
	}, func(error) { cancel() })
	actors.Add(func() error { // want `resolver.resolved.*\(early-reporter\)`
		return repeat(ctx.Done(), func() { balancer.Replace(r.addresses()) })
	}, func(error) { cancel() })
}
