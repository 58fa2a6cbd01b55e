// A gate is opened before the wait that it stands for.
package broken

import (
	"context"
	"fmt"
	"time"

	"github.com/startuplint/startuplint/gate"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Survey(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	factory.Start(ctx.Done())
	ready := gate.New("trees", time.Minute)
	go func() {
		ready.Open()
		cache.WaitForCacheSync(ctx.Done(), trees.Informer().HasSynced)
	}()
	if err := ready.Wait(ctx); err != nil {
		return err
	}
	fmt.Println(lister.List(labels.Everything())) // want `Tree informer.* before this.*Survey.*\(unsynced-read\)`
	return nil
}
