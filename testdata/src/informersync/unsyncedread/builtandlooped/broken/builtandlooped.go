// A builder starts the factory and never waits, so the first turn of the main loop sees empty listers.
package broken

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/klog/v2"

	"informersync/orchard"
)

type scaler interface{ RunOnce() }

type treeScaler struct{ trees orchard.TreeLister }

func (s *treeScaler) RunOnce() {
	fmt.Println(s.trees.List(labels.Everything()))
}

func build(ctx context.Context, api orchard.Interface) (scaler, error) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	s := &treeScaler{trees: factory.Orchard().V1().Trees().Lister()}
	factory.Start(ctx.Done())
	return s, nil
}

func Run(ctx context.Context, api orchard.Interface) {
	s, err := build(ctx, api)
	if err != nil {
		klog.Fatal(err)
	}
	for range time.Tick(10 * time.Second) {
		s.RunOnce() // want `Tree informer.* before this.*RunOnce.*\(unsynced-read\)`
	}
}
