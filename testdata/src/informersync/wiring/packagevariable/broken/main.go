// A lister travels through a package variable to a reader that nothing holds back.
package main

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
)

var tenants corelisters.NamespaceLister

func report() {
	fmt.Println(tenants.List(labels.Everything()))
}

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	factory := informers.NewSharedInformerFactory(api, 0)
	tenants = factory.Core().V1().Namespaces().Lister()
	factory.Start(ctx.Done())
	report() // want `Namespace informer.* before this.*report.*\(unsynced-read\)`
}
