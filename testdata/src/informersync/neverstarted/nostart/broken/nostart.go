// Nothing starts the factory whose lister is read.
package broken

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

func Trees(ctx context.Context, api orchard.Interface) ([]*orchard.Tree, error) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Lister() // want `Tree.*Start.*\(never-started\)`
	return trees.List(labels.Everything())
}
