// A library package holds the whole mistake, so its importer does not report it again.
package main

import (
	"context"
	"fmt"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"informersync/wiring/reportedonce/broken/census"
)

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	fmt.Println(census.Tenants(ctx, api))
}
