// The factory starts in a goroutine, and a server reads a lister with no wait.
package main

import (
	"context"
	"log"
	"net/http"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
)

type sink struct{ configs corelisters.ConfigMapLister }

func (s sink) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if _, err := s.configs.ConfigMaps("hooks").Get(r.URL.Path); err != nil {
		w.WriteHeader(http.StatusNotFound)
	}
}

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	factory := informers.NewSharedInformerFactory(api, 0)
	server := &http.Server{Addr: ":8080", Handler: sink{factory.Core().V1().ConfigMaps().Lister()}}
	go func() {
		factory.Start(ctx.Done())
		<-ctx.Done()
	}()
	log.Fatal(server.ListenAndServe()) // want `ConfigMap informer.* before this.*ServeHTTP.*\(unsynced-read\)`
}
