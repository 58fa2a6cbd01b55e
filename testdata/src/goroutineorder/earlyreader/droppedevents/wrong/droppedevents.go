// A handler's nil guard drops for good the events that come before the field is assigned.
package wrong

import "k8s.io/client-go/tools/cache"

type Mirror interface{ Copy(object any) }

type Relay struct{ mirror Mirror }

func (r *Relay) added(object any) {
	if r.mirror != nil {
		r.mirror.Copy(object)
	}
}

func Start(informer cache.SharedIndexInformer, connect func() Mirror, stop <-chan struct{}) {
	go informer.Run(stop)
	r := &Relay{}
	prepare := func() { r.mirror = connect() }
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: r.added}) // want `Relay.mirror.*\(early-reader\)`
	prepare()
}
