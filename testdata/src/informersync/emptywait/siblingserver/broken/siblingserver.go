// One goroutine waits before it starts the factory, while its sibling already serves.
package broken

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func watch(ctx context.Context, factory informers.SharedInformerFactory) {
	factory.WaitForCacheSync(ctx.Done()) // want `watch.*Start.*\(empty-wait\)`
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
		log.Print(http.ListenAndServe(":8080", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			all, _ := lister.List(labels.Everything())
			fmt.Fprint(w, len(all))
		})))
	})
	group.Wait()
}
