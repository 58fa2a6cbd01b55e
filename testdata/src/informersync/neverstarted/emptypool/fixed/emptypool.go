// The user of a wrapper requests its informer before the wrapper starts.
package fixed

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"
)

var recipes = schema.GroupVersionResource{Group: "orchard.example", Version: "v1", Resource: "recipes"}

type watcher struct {
	factory dynamicinformer.DynamicSharedInformerFactory
}

func (w *watcher) start(ctx context.Context) {
	w.factory.Start(ctx.Done())
	w.factory.WaitForCacheSync(ctx.Done())
}

type cookbook struct{ recipes cache.GenericLister }

func newCookbook(w *watcher) *cookbook {
	return &cookbook{recipes: w.factory.ForResource(recipes).Lister()}
}

func Recipes(ctx context.Context, api dynamic.Interface) ([]runtime.Object, error) {
	w := &watcher{factory: dynamicinformer.NewDynamicSharedInformerFactory(api, 0)}
	book := newCookbook(w)
	w.start(ctx)
	return book.recipes.List(labels.Everything())
}
