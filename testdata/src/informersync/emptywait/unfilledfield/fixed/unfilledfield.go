// The wait spreads a slice field that was built up with append.
package fixed

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type surveyor struct {
	trees  orchard.TreeLister
	synced []cache.InformerSynced
}

func Run(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	s := &surveyor{trees: trees.Lister()}
	s.synced = append(s.synced, trees.Informer().HasSynced)
	factory.Start(ctx.Done())
	return s.survey(ctx)
}

func (s *surveyor) survey(ctx context.Context) error {
	if !cache.WaitForCacheSync(ctx.Done(), s.synced...) {
		return ctx.Err()
	}
	fmt.Println(s.trees.List(labels.Everything()))
	return nil
}
