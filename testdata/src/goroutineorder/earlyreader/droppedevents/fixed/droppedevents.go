// The handler is added once the field is assigned.
package fixed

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
	prepare()
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: r.added})
}
