// The caller waits, as late as main, for a lister that two other packages store and read.
package main

import (
	"context"
	"log"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"informersync/wiring/threepackages/fixed/checkout"
	"informersync/wiring/threepackages/fixed/vault"
)

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	factory := informers.NewSharedInformerFactory(api, 0)
	tokens := vault.New(factory)
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	log.Print(checkout.Charge(tokens))
}
