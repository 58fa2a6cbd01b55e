// The factory is started with the channel of the sync timeout, and a server reads on after it ends.
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	factory := informers.NewSharedInformerFactory(api, 0)
	configs := factory.Core().V1().ConfigMaps().Lister()
	limit, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	factory.Start(limit.Done()) // want `main.*\(stopped-early\)`
	for kind, synced := range factory.WaitForCacheSync(limit.Done()) {
		if !synced {
			log.Fatalf("%v did not sync", kind)
		}
	}
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		all, _ := configs.List(labels.Everything())
		fmt.Fprint(w, len(all))
	})
	log.Print(http.ListenAndServe(":8080", nil))
}
