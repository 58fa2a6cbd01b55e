// A library package waits for its own informer.
package main

import (
	"context"
	"fmt"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"informersync/wiring/reportedonce/fixed/census"
)

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	fmt.Println(census.Tenants(ctx, api))
}
