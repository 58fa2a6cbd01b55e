// A plug-in takes its lister from the handle's factory, which the host starts and waits for.
package main

import (
	"context"

	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"

	"informersync/frameworks/handle/fixed/host"
)

type quota struct{ configs corelisters.ConfigMapLister }

func newQuota(ctx context.Context, handle host.Handle) host.Plugin {
	factory := handle.Factory()
	q := &quota{configs: factory.Core().V1().ConfigMaps().Lister()}
	return q
}

func (q *quota) Admit(name string) error {
	_, err := q.configs.ConfigMaps("quotas").Get(name)
	return err
}

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	host.Run(ctx, api, newQuota)
}
