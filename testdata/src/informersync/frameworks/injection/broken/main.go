// A reconciler makes a factory of its own, which the injecting launcher does not wait for.
package main

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"informersync/frameworks/injection/broken/inject"
)

func newReconciler(ctx context.Context) func() {
	factory := informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(&rest.Config{}), 0)
	secrets := factory.Core().V1().Secrets().Lister()
	factory.Start(ctx.Done())
	return func() {
		fmt.Println(secrets.List(labels.Everything()))
	}
}

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	inject.Main(ctx, api, newReconciler) // want `newReconciler can read the Secret informer too early.*\(unsynced-read\)`
}
