// A typed factory's generic informer is read after its HasSynced.
package fixed

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

func Dump(ctx context.Context, api kubernetes.Interface, resource schema.GroupVersionResource) error {
	factory := informers.NewSharedInformerFactory(api, 0)
	generic, err := factory.ForResource(resource)
	if err != nil {
		return err
	}
	lister := generic.Lister()
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), generic.Informer().HasSynced) {
		return ctx.Err()
	}
	fmt.Println(lister.List(labels.Everything()))
	return nil
}
