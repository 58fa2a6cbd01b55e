// One missing wait leaves four informers unsynced, which is one mistake.
package broken

import (
	"context"

	"informersync/wiring/crowd/broken/store"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Size(ctx context.Context, api kubernetes.Interface) int {
	factory := informers.NewSharedInformerFactory(api, 0)
	core := factory.Core().V1()
	s := &store.Store{Pods: core.Pods().Lister(), Nodes: core.Nodes().Lister(), Secrets: core.Secrets().Lister(), Services: core.Services().Lister()}
	factory.Start(ctx.Done())
	return s.Size() // want `Pod, Node and 2 more informer.* before this.*Size.*\(unsynced-read\)`
}
