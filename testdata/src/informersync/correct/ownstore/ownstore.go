// An indexer that the program fills by hand has nothing to wait for.
package ownstore

import (
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Index(trees []*orchard.Tree) (*orchard.Tree, error) {
	indexer := cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)
	for _, tree := range trees {
		if err := indexer.Add(tree); err != nil {
			return nil, err
		}
	}
	return orchard.NewTreeLister(indexer).Get("oak")
}
