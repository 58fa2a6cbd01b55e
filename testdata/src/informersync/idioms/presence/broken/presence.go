// A wait for an object in one cache does not cover another cache.
package broken

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"

	"informersync/orchard"
)

func Survey(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	plots := factory.Orchard().V1().Plots().Lister()
	trees := factory.Orchard().V1().Trees().Lister()
	factory.Start(ctx.Done())
	err := wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(context.Context) (bool, error) {
		_, err := plots.Get("north")
		if apierrors.IsNotFound(err) {
			return false, nil
		}
		return err == nil, err
	})
	if err != nil {
		return err
	}
	fmt.Println(plots.Get("north"))
	fmt.Println(trees.List(labels.Everything())) // want `Tree informer.* before this.*Survey.*\(unsynced-read\)`
	return nil
}
