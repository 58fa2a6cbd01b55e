// Nothing here reads the factory's caches, so how another package waits for them does not matter.
package unreadfactory

import (
	"informersync/correct/unreadfactory/hub"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Run(api kubernetes.Interface, stop <-chan struct{}) {
	hub.With(informers.NewSharedInformerFactory(api, 0))
	hub.Listen(stop)
}
