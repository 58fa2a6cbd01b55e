// The server opens early, but its probe keeps requests away until a flag is raised after the wait.
package readyflag

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type server struct {
	pods  corelisters.PodLister
	hooks chan string
	open  atomic.Bool
}

func (s *server) probe(w http.ResponseWriter, _ *http.Request) {
	if !s.open.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

func (s *server) count(w http.ResponseWriter, _ *http.Request) {
	pods, _ := s.pods.List(labels.Everything())
	fmt.Fprint(w, len(pods))
}

func (s *server) hook(_ http.ResponseWriter, r *http.Request) { s.hooks <- r.URL.Path }

func (s *server) work() {
	for name := range s.hooks {
		log.Print(s.pods.Pods("shop").Get(name))
	}
}

func Serve(ctx context.Context, api kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(api, 0)
	s := &server{pods: factory.Core().V1().Pods().Lister(), hooks: make(chan string)}
	mux := http.NewServeMux()
	mux.HandleFunc("/probe", s.probe)
	mux.HandleFunc("/count", s.count)
	mux.HandleFunc("/hook", s.hook)
	go s.work()
	go http.ListenAndServe(":8080", mux)
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	s.open.Store(true)
	<-ctx.Done()
}
