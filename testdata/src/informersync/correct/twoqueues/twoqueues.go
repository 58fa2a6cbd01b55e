// What a handler fails to enqueue is enqueued by the worker that the other informer feeds.
package twoqueues

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
)

type controller struct {
	pods, nodes workqueue.TypedInterface[string]
}

func (c *controller) nodeWorker() {
	name, _ := c.nodes.Get()
	c.pods.Add(name)
}

func Run(ctx context.Context, api kubernetes.Interface, podKeys, nodeKeys workqueue.TypedInterface[string]) {
	c := &controller{pods: podKeys, nodes: nodeKeys}
	factory := informers.NewSharedInformerFactory(api, 0)
	nodes := factory.Core().V1().Nodes()
	lister := nodes.Lister()
	nodes.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		c.nodes.Add(object.(*corev1.Node).Name)
	}})
	factory.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(object any) {
		if node, err := lister.Get(object.(*corev1.Pod).Name); err == nil {
			c.pods.Add(node.Name)
		}
	}})
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	go c.nodeWorker()
}
