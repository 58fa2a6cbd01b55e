// A readiness probe answers OK without asking the informer that another handler reads.
package broken

import (
	"context"
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

func Serve(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	factory.Start(ctx.Done())
	mux := http.NewServeMux()
	mux.HandleFunc("/readyz", func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusOK)
	})
	mux.HandleFunc("/trees", func(w http.ResponseWriter, r *http.Request) {
		all, _ := lister.List(labels.Everything())
		fmt.Fprint(w, len(all))
	})
	return http.ListenAndServe(":8080", mux) // want `Tree informer.* before this.*Serve.*\(unsynced-read\)`
}
