// A request handler reads a lister without testing HasSynced.
package broken

import (
	"context"
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

func Run(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	factory.Start(ctx.Done())
	return http.ListenAndServe(":8080", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { // want `Tree informer.* before this.*Run.*\(unsynced-read\)`
		all, _ := lister.List(labels.Everything())
		fmt.Fprint(w, len(all))
	}))
}
