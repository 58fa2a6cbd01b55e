// The handler leaves both waits to a goroutine.
package fixed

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
	p.awaitBerth(ship)
	p.awaitBerth(ship)
}

func Watch(informer cache.SharedIndexInformer, free func(ship any) bool) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(ship any) { go (&port{free}).arrive(ship) }})
}
