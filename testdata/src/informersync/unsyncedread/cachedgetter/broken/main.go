// A getter that looks like a live client is backed by a lister whose informer the builder is not given.
package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"

	"informersync/unsyncedread/cachedgetter/broken/loops"
)

type secretGetter interface {
	Secret(name string) (*corev1.Secret, error)
}

type cachedSecrets struct{ lister corelisters.SecretLister }

func (c cachedSecrets) Secret(name string) (*corev1.Secret, error) {
	return c.lister.Secrets("shop").Get(name)
}

type installer struct{ secrets secretGetter }

func (i *installer) install(context.Context) error {
	_, err := i.secrets.Secret("licence")
	return err
}

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	factory := informers.NewSharedInformerFactory(api, 0)
	i := &installer{secrets: cachedSecrets{factory.Core().V1().Secrets().Lister()}}
	controller := loops.New().WithSync(i.install).
		WithInformers(factory.Core().V1().ConfigMaps().Informer()).
		ToController()
	factory.Start(ctx.Done())
	controller.Run(ctx) // want `Secret can read the Secret informer too early.*\(unsynced-read\)`
}
