// One constructor makes the factories of two clusters, and only one cluster is waited for.
package broken

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

type cluster struct {
	secrets corelisters.SecretLister
	synced  cache.InformerSynced
}

func connect(ctx context.Context, api kubernetes.Interface) *cluster {
	factory := informers.NewSharedInformerFactory(api, 0)
	secrets := factory.Core().V1().Secrets()
	c := &cluster{secrets: secrets.Lister(), synced: secrets.Informer().HasSynced}
	factory.Start(ctx.Done())
	return c
}

func Mirror(ctx context.Context, hubAPI, edgeAPI kubernetes.Interface) error {
	hub, edge := connect(ctx, hubAPI), connect(ctx, edgeAPI)
	if !cache.WaitForCacheSync(ctx.Done(), hub.synced) { // want `leaves out the Secret .*Mirror.*\(unsynced-read\)`
		return ctx.Err()
	}
	fmt.Println(hub.secrets.List(labels.Everything()))
	fmt.Println(edge.secrets.List(labels.Everything()))
	return nil
}
