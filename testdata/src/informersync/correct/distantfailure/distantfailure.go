// Five calls up, a "not synced" error is one of many that a function answers with an empty list.
package distantfailure

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

type Guide struct {
	trees  orchard.TreeLister
	synced cache.InformerSynced
}

func NewGuide(ctx context.Context, api orchard.Interface) *Guide {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	g := &Guide{trees: trees.Lister(), synced: trees.Informer().HasSynced}
	factory.Start(ctx.Done())
	return g
}

func (g *Guide) Suggestions() ([]*orchard.Tree, error) {
	trees, err := g.shortlist()
	if err != nil {
		return []*orchard.Tree{}, nil
	}
	return trees, nil
}

func (g *Guide) shortlist() ([]*orchard.Tree, error) {
	trees, err := g.ranked()
	if err != nil {
		return nil, fmt.Errorf("shortlist: %w", err)
	}
	return trees, nil
}

func (g *Guide) ranked() ([]*orchard.Tree, error) {
	trees, err := g.ripe()
	if err != nil {
		return nil, fmt.Errorf("ranked: %w", err)
	}
	return trees, nil
}

func (g *Guide) ripe() ([]*orchard.Tree, error) {
	trees, err := g.local()
	if err != nil {
		return nil, fmt.Errorf("ripe: %w", err)
	}
	return trees, nil
}

func (g *Guide) local() ([]*orchard.Tree, error) {
	trees, err := g.cached()
	if err != nil {
		return nil, fmt.Errorf("local: %w", err)
	}
	return trees, nil
}

func (g *Guide) cached() ([]*orchard.Tree, error) {
	if !g.synced() {
		return nil, errors.New("trees have not synced")
	}
	return g.trees.List(labels.Everything())
}
