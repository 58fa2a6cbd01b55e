// Two handlers call one function that polls. That is one edit, in the function.
package addandupdate

import (
	"log"
	"time"

	"k8s.io/client-go/tools/cache"
)

type port struct{ moored func(ship any) bool }

func (p *port) unload(ship any) {
	for !p.moored(ship) {
		time.Sleep(time.Second) // want `Watch polls in unload.*\(poll-in-handler\)`
	}
	log.Print(ship)
}

func Watch(ships cache.SharedIndexInformer, moored func(ship any) bool) {
	p := &port{moored}
	ships.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    func(ship any) { p.unload(ship) },
		UpdateFunc: func(_, ship any) { p.unload(ship) },
	})
}
