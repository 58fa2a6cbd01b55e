// A wrapper of a call that never returns ends the failed path.
package fixedfatal

import (
	"context"
	"fmt"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"informersync/orchard"
)

func Survey(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	synced := trees.Informer().HasSynced
	factory.Start(ctx.Done())
	limit, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if !cache.WaitForCacheSync(limit.Done(), synced) {
		die("trees did not sync")
	}
	fmt.Println(trees.Lister().List(labels.Everything()))
}

func die(reason string) {
	fmt.Fprintln(os.Stderr, reason)
	os.Exit(1)
}
