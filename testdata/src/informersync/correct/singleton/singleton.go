// Any other importer of a package can start the factory that it makes on first use.
package singleton

import (
	"informersync/correct/singleton/registry"

	"k8s.io/apimachinery/pkg/labels"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type Census struct{ pods corelisters.PodLister }

func New() *Census { return &Census{pods: registry.Factory().Core().V1().Pods().Lister()} }

func (c *Census) Count() (int, error) {
	pods, err := c.pods.List(labels.Everything())
	return len(pods), err
}
