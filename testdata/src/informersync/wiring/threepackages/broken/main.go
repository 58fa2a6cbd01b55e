// The factory is made in main, a second package stores the lister behind an interface, and a third reads it unsynced.
package main

import (
	"context"
	"log"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"informersync/wiring/threepackages/broken/checkout"
	"informersync/wiring/threepackages/broken/vault"
)

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	factory := informers.NewSharedInformerFactory(api, 0)
	tokens := vault.New(factory)
	factory.Start(ctx.Done())
	log.Print(checkout.Charge(tokens)) // want `Secret informer.* before this.*Token.*\(unsynced-read\)`
}
