// Each cluster's factory is kept in a map, and started through a later lookup.
package factorymap

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

type Estate struct {
	factories map[string]orchard.SharedInformerFactory
}

func (e *Estate) Join(ctx context.Context, cluster string, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Lister()
	e.factories[cluster] = factory
	e.start(ctx, cluster)
	fmt.Println(trees.List(labels.Everything()))
}

func (e *Estate) start(ctx context.Context, cluster string) {
	if factory, ok := e.factories[cluster]; ok {
		factory.Start(ctx.Done())
		factory.WaitForCacheSync(ctx.Done())
	}
}
