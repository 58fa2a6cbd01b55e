// A config's method stores a factory in an exported field, through which callers start it.
package configfactory

import (
	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

type Config struct {
	Factory orchard.SharedInformerFactory
	trees   orchard.TreeLister
}

func NewConfig() *Config { return &Config{} }

func (c *Config) Connect(api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	c.Factory = factory
	c.trees = factory.Orchard().V1().Trees().Lister()
}

func (c *Config) Trees() ([]*orchard.Tree, error) { return c.trees.List(labels.Everything()) }
