// A metadata factory's lister is read after its wait.
package fixed

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/metadata/metadatainformer"
)

func Names(ctx context.Context, api metadata.Interface, resource schema.GroupVersionResource) ([]runtime.Object, error) {
	factory := metadatainformer.NewSharedInformerFactory(api, 0)
	lister := factory.ForResource(resource).Lister()
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	return lister.List(labels.Everything())
}
