// The server's goroutine waits for the informer itself.
package fixed

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

func watch(ctx context.Context, factory informers.SharedInformerFactory) {
	factory.Start(ctx.Done())
	<-ctx.Done()
}

func Serve(ctx context.Context, api kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(api, 0)
	services := factory.Core().V1().Services()
	lister := services.Lister()
	var group wait.Group
	group.Start(func() { watch(ctx, factory) })
	group.Start(func() {
		if !cache.WaitForCacheSync(ctx.Done(), services.Informer().HasSynced) {
			return
		}
		log.Print(http.ListenAndServe(":8080", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			all, _ := lister.List(labels.Everything())
			fmt.Fprint(w, len(all))
		})))
	})
	group.Wait()
}
