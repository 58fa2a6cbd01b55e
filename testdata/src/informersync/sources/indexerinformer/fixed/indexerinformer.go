// The controller of NewIndexerInformer is waited for, by the old polling function.
package fixed

import (
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Trees(stop <-chan struct{}, source cache.ListerWatcher) ([]*orchard.Tree, error) {
	indexer, controller := cache.NewIndexerInformer(source, &orchard.Tree{}, 0, cache.ResourceEventHandlerFuncs{}, nil)
	go controller.Run(stop)
	if err := wait.PollImmediateUntil(time.Second, func() (bool, error) { return controller.HasSynced(), nil }, stop); err != nil {
		return nil, err
	}
	return orchard.NewTreeLister(indexer).List(labels.Everything())
}
