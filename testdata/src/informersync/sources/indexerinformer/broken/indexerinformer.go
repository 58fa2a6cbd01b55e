// A lister made from the indexer of NewIndexerInformer is read with no wait.
package broken

import (
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Trees(stop <-chan struct{}, source cache.ListerWatcher) ([]*orchard.Tree, error) {
	indexer, controller := cache.NewIndexerInformer(source, &orchard.Tree{}, 0, cache.ResourceEventHandlerFuncs{}, nil)
	go controller.Run(stop)
	return orchard.NewTreeLister(indexer).List(labels.Everything()) // want `Tree informer.* before this.*Trees.*\(unsynced-read\)`
}
