// The field holds one informer after the other, and the replay cannot tell which of them is run.
package startedtwin

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

type driver struct{ pods cache.SharedIndexInformer }

func (d *driver) connect(api kubernetes.Interface) {
	d.pods = informers.NewSharedInformerFactory(api, 0).Core().V1().Pods().Informer()
}

func (d *driver) informer() cache.SharedIndexInformer { return d.pods }

func Run(ctx context.Context, bootstrap, api kubernetes.Interface) bool {
	d := &driver{}
	d.connect(bootstrap)
	go d.informer().Run(ctx.Done())
	d.connect(api)
	go d.informer().Run(ctx.Done())
	return cache.WaitForCacheSync(ctx.Done(), d.pods.HasSynced)
}
