// A method hands the informer to the caller, who runs it.
package handedout

import (
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

type Driver struct{ pods cache.SharedIndexInformer }

func (d *Driver) Informer() cache.SharedIndexInformer { return d.pods }

func (d *Driver) Open(api kubernetes.Interface) {
	d.pods = informers.NewSharedInformerFactory(api, 0).Core().V1().Pods().Informer()
}

func (d *Driver) Size() int { return len(d.pods.GetStore().List()) }

func New() *Driver { return &Driver{} }
