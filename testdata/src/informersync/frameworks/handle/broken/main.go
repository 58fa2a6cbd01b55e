// A plug-in makes a factory of its own, which the host does not wait for.
package main

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"

	"informersync/frameworks/handle/broken/host"
)

type quota struct{ configs corelisters.ConfigMapLister }

func newQuota(ctx context.Context, handle host.Handle) host.Plugin {
	factory := informers.NewSharedInformerFactory(handle.Client(), 0)
	q := &quota{configs: factory.Core().V1().ConfigMaps().Lister()}
	factory.Start(ctx.Done())
	return q
}

func (q *quota) Admit(name string) error {
	_, err := q.configs.ConfigMaps("quotas").Get(name)
	return err
}

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	host.Run(ctx, api, newQuota) // want `Admit can read the ConfigMap informer too early.*\(unsynced-read\)`
}
