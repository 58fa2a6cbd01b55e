// An HTTP server that reads a lister is launched before the wait.
package broken

import (
	"context"
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

func Serve(ctx context.Context, api kubernetes.Interface) error {
	factory := informers.NewSharedInformerFactory(api, 0)
	services := factory.Core().V1().Services()
	lister := services.Lister()
	mux := http.NewServeMux()
	mux.HandleFunc("/services", func(w http.ResponseWriter, r *http.Request) {
		all, _ := lister.List(labels.Everything())
		fmt.Fprint(w, len(all))
	})
	factory.Start(ctx.Done())
	go http.ListenAndServe(":8080", mux) // want `Service informer comes only after.*Serve.*\(unsynced-read\)`
	if !cache.WaitForCacheSync(ctx.Done(), services.Informer().HasSynced) {
		return ctx.Err()
	}
	<-ctx.Done()
	return nil
}
