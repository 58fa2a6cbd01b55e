// Two factories serve the same resource type, and the wait for one does not cover the other.
package broken

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Mirror(ctx context.Context, hubAPI, edgeAPI kubernetes.Interface) {
	hub, edge := informers.NewSharedInformerFactory(hubAPI, 0), informers.NewSharedInformerFactory(edgeAPI, 0)
	wanted, present := hub.Core().V1().Secrets().Lister(), edge.Core().V1().Secrets().Lister()
	hub.Start(ctx.Done())
	edge.Start(ctx.Done())
	hub.WaitForCacheSync(ctx.Done())
	fmt.Println(wanted.List(labels.Everything()))
	fmt.Println(present.List(labels.Everything())) // want `Secret informer.* before this.*Mirror.*\(unsynced-read\)`
}
