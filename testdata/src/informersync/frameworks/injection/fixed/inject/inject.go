// Package inject hands out informers through a context.
package inject

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

type secretsKey struct{}

func Secrets(ctx context.Context) coreinformers.SecretInformer {
	return ctx.Value(secretsKey{}).(coreinformers.SecretInformer)
}

func Main(ctx context.Context, api kubernetes.Interface, build func(context.Context) func()) {
	factory := informers.NewSharedInformerFactory(api, 0)
	secrets := factory.Core().V1().Secrets()
	informer := secrets.Informer()
	reconcile := build(context.WithValue(ctx, secretsKey{}, secrets))
	go informer.Run(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
		return
	}
	wait.Until(reconcile, time.Second, ctx.Done())
}
