// A reconciler takes its informer from the context, and the launcher waits for it.
package main

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"informersync/frameworks/injection/fixed/inject"
)

func newReconciler(ctx context.Context) func() {
	secrets := inject.Secrets(ctx).Lister()
	return func() {
		fmt.Println(secrets.List(labels.Everything()))
	}
}

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	inject.Main(ctx, api, newReconciler)
}
