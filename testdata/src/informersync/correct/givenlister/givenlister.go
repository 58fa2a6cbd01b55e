// A function that only reads a lister which it was given is never wrong by itself.
package givenlister

import (
	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

type Counter struct{ trees orchard.TreeLister }

func New(factory orchard.SharedInformerFactory) *Counter {
	return &Counter{factory.Orchard().V1().Trees().Lister()}
}

func (c *Counter) Trees() ([]*orchard.Tree, error) { return c.trees.List(labels.Everything()) }

func Plots(plots orchard.PlotLister) ([]*orchard.Plot, error) { return plots.List(labels.Everything()) }
