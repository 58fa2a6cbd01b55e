// The constructor takes an informer, and Run launches its worker with no wait.
package main

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"informersync/idioms/runwaits/broken/renewal"
)

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	factory := informers.NewSharedInformerFactory(api, 0)
	controller := renewal.New(factory.Core().V1().Secrets())
	factory.Start(ctx.Done())
	controller.Run(ctx) // want `Secret informer.* before this.*renew.*\(unsynced-read\)`
}
