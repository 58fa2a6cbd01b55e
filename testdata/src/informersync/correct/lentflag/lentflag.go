// The probe is given the address of a flag that is raised after the wait.
package lentflag

import (
	"context"
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

func Serve(ctx context.Context, api kubernetes.Interface, serveProbe func(*bool)) {
	ready := false
	serveProbe(&ready)
	factory := informers.NewSharedInformerFactory(api, 0)
	pods := factory.Core().V1().Pods().Lister()
	go http.ListenAndServe(":8080", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		all, _ := pods.List(labels.Everything())
		fmt.Fprint(w, len(all))
	}))
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	ready = true
	<-ctx.Done()
}
