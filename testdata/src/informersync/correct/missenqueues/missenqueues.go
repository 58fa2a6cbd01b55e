// On a miss the handler only leaves the matter to a worker, which runs after the wait.
package missenqueues

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

func Run(ctx context.Context, api kubernetes.Interface, queue workqueue.TypedInterface[string]) {
	factory := informers.NewSharedInformerFactory(api, 0)
	nodes := factory.Core().V1().Nodes().Lister()
	factory.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		pod := object.(*corev1.Pod)
		if _, err := nodes.Get(pod.Name); err != nil {
			queue.Add(pod.Name)
		}
	}})
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	name, _ := queue.Get()
	log.Print(nodes.Get(name))
}
