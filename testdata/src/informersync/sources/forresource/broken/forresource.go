// A typed factory's generic informer is read with no wait.
package broken

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Dump(ctx context.Context, api kubernetes.Interface, resource schema.GroupVersionResource) error {
	factory := informers.NewSharedInformerFactory(api, 0)
	generic, err := factory.ForResource(resource)
	if err != nil {
		return err
	}
	lister := generic.Lister()
	factory.Start(ctx.Done())
	fmt.Println(lister.List(labels.Everything())) // want `Dump.*\(unsynced-read\)`
	return nil
}
