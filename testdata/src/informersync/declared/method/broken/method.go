// An in-house method whose body shows no wait covers nothing.
package broken

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/declared/method/broken/platform"
	"informersync/orchard"
)

func Trees(ctx context.Context, api orchard.Interface, host *platform.Host) ([]*orchard.Tree, error) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Lister()
	factory.Start(ctx.Done())
	host.Settle()
	return trees.List(labels.Everything()) // want `Tree informer.* before this.*Trees.*\(unsynced-read\)`
}
