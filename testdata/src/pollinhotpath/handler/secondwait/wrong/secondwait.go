// A handler waits twice for one berth. The second wait ends at once, so only the first is reported.
package wrong

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

type port struct{ free func(ship any) bool }

func (p *port) awaitBerth(ship any) {
	_ = wait.Poll(time.Second, time.Minute, func() (bool, error) { return p.free(ship), nil })
}

func (p *port) arrive(ship any) {
	p.awaitBerth(ship) // want `arrive.*\(poll-in-handler\)`
	p.awaitBerth(ship)
}

func Watch(informer cache.SharedIndexInformer, free func(ship any) bool) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: (&port{free}).arrive})
}
