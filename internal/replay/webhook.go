package replay

import (
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// A hookServer is a webhook server that the program has made itself, and may hand to a manager.
type hookServer struct {
	manager *world.Factory
	// waiting holds the arguments of the calls that have registered a webhook so far.
	waiting [][]objectSet
}

func (p *player) hookServerOf(o *object) *hookServer {
	if p.hookServers == nil {
		p.hookServers = map[*object]*hookServer{}
	}
	if p.hookServers[o] == nil {
		p.hookServers[o] = &hookServer{}
	}
	return p.hookServers[o]
}

// registerHook plays a call that gives such a server a webhook, and reports whether the call is one.
func (a *activation) registerHook(c call) bool {
	if !known.RegistersWebhook(c.target.Name) || len(c.args) == 0 || len(c.args[0]) != 1 || isView(c.args[0][0]) {
		return false
	}
	server, here := a.hookServerOf(c.args[0][0]), a.here()
	if server.manager != nil {
		a.addTasks(server.manager, known.AddWebhook, c.args[1:])
		return true
	}
	server.waiting = append(server.waiting, c.args[1:])
	// Capturing c itself would put every call on the heap, and few are of a webhook.
	kept := c
	a.finally = append(a.finally, func() {
		if server.manager == nil {
			here.unseen(kept)
		}
	})
	return true
}

// adoptHooks makes the webhooks of a server, and those that it gets later, tasks of a manager.
func (a *activation) adoptHooks(f *world.Factory, o *object) {
	server := a.hookServerOf(o)
	for _, args := range server.waiting {
		a.addTasks(f, known.AddWebhook, args)
	}
	server.manager, server.waiting = f, nil
}
