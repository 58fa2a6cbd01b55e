// A dynamic factory serves two resources, and only one is waited for.
package broken

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"
)

var (
	trees = schema.GroupVersionResource{Group: "orchard.example", Version: "v1", Resource: "trees"}
	plots = schema.GroupVersionResource{Group: "orchard.example", Version: "v1", Resource: "plots"}
)

func Survey(ctx context.Context, api dynamic.Interface) error {
	factory := dynamicinformer.NewDynamicSharedInformerFactory(api, 0)
	treeLister, plotLister := factory.ForResource(trees).Lister(), factory.ForResource(plots).Lister()
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), factory.ForResource(trees).Informer().HasSynced) { // want `leaves out the plots .*Survey.*\(unsynced-read\)`
		return ctx.Err()
	}
	fmt.Println(treeLister.List(labels.Everything()))
	fmt.Println(plotLister.ByNamespace("north").List(labels.Everything()))
	return nil
}
