// A request handler tests HasSynced and answers 503.
package fixedunavailable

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
	synced := trees.Informer().HasSynced
	factory.Start(ctx.Done())
	return http.ListenAndServe(":8080", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !synced() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		all, _ := lister.List(labels.Everything())
		fmt.Fprint(w, len(all))
	}))
}
