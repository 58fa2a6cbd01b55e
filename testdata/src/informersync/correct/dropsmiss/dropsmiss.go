// A worker drops a key that is missing, since only its own informer enqueues it. Other code waits for that informer.
package dropsmiss

import (
	"context"
	"log"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type flags struct {
	configs corelisters.ConfigMapLister
	queue   workqueue.TypedInterface[string]
	api     kubernetes.Interface
}

func (f *flags) work(ctx context.Context) {
	name, _ := f.queue.Get()
	config, err := f.configs.ConfigMaps("shop").Get(name)
	if err != nil {
		return
	}
	log.Print(f.api.CoreV1().ConfigMaps("copies").Create(ctx, config, metav1.CreateOptions{}))
}

func Run(ctx context.Context, api kubernetes.Interface, queue workqueue.TypedInterface[string]) {
	factory := informers.NewSharedInformerFactory(api, 0)
	configs := factory.Core().V1().ConfigMaps()
	f := &flags{configs: configs.Lister(), queue: queue, api: api}
	configs.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { queue.Add("flags") }})
	factory.Start(ctx.Done())
	go f.work(ctx)
	go func() {
		if cache.WaitForCacheSync(ctx.Done(), configs.Informer().HasSynced) {
			f.configs.List(labels.Everything())
		}
	}()
}
