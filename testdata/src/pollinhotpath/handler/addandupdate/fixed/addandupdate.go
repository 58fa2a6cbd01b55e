// The function looks once, and the next update looks again.
package addandupdate

import (
	"log"

	"k8s.io/client-go/tools/cache"
)

type port struct{ moored func(ship any) bool }

func (p *port) unload(ship any) {
	if p.moored(ship) {
		log.Print(ship)
	}
}

func Watch(ships cache.SharedIndexInformer, moored func(ship any) bool) {
	p := &port{moored}
	ships.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(ship any) { p.unload(ship) },
		UpdateFunc: func(_, ship any) { p.unload(ship) },
	})
}
