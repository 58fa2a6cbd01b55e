// A value that offers its callers a wait leaves the order to them.
package fixed

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

type Vault struct {
	secrets corelisters.SecretLister
	synced  cache.InformerSynced
}

func Open(ctx context.Context, api kubernetes.Interface) *Vault {
	factory := informers.NewSharedInformerFactory(api, 0)
	secrets := factory.Core().V1().Secrets()
	v := &Vault{secrets: secrets.Lister()}
	v.synced = secrets.Informer().HasSynced
	factory.Start(ctx.Done())
	return v
}

func (v *Vault) WaitForSync(ctx context.Context) bool {
	return cache.WaitForCacheSync(ctx.Done(), v.synced)
}

func (v *Vault) Token(name string) ([]byte, error) {
	secret, err := v.secrets.Secrets("shop").Get(name)
	if err != nil {
		return nil, err
	}
	return secret.Data["token"], nil
}
