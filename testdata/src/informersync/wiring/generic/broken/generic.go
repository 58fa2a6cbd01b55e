// A generic wrapper carries each lister with its HasSynced, and one wrapper is left out of a generic wait.
package broken

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type lister[T any] interface {
	List(labels.Selector) ([]T, error)
}

type view[T any] struct {
	lister lister[T]
	synced cache.InformerSynced
}

func newView[T any](l lister[T], informer cache.SharedIndexInformer) *view[T] {
	return &view[T]{lister: l, synced: informer.HasSynced}
}

func (v *view[T]) ready() bool { return v.synced() }

func (v *view[T]) all() ([]T, error) {
	return v.lister.List(labels.Everything())
}

func await[V interface{ ready() bool }](ctx context.Context, v V) bool {
	return cache.WaitForCacheSync(ctx.Done(), v.ready) // want `leaves out the Plot .*all.*\(unsynced-read\)`
}

func Survey(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := newView[*orchard.Tree](factory.Orchard().V1().Trees().Lister(), factory.Orchard().V1().Trees().Informer())
	plots := newView[*orchard.Plot](factory.Orchard().V1().Plots().Lister(), factory.Orchard().V1().Plots().Informer())
	factory.Start(ctx.Done())
	if await(ctx, trees) {
		fmt.Println(trees.all())
		fmt.Println(plots.all())
	}
}
