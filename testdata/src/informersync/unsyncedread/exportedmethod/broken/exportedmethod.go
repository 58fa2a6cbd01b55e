// Any exported method may follow the constructor, and returning a miss as an error is no excuse.
package broken

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type Vault struct {
	secrets corelisters.SecretLister
}

func Open(ctx context.Context, api kubernetes.Interface) *Vault {
	factory := informers.NewSharedInformerFactory(api, 0)
	secrets := factory.Core().V1().Secrets()
	v := &Vault{secrets: secrets.Lister()}
	factory.Start(ctx.Done()) // want `Secret informer.* after this.*Token.*\(unsynced-read\)`
	return v
}

func (v *Vault) Token(name string) ([]byte, error) {
	secret, err := v.secrets.Secrets("shop").Get(name)
	if err != nil {
		return nil, err
	}
	return secret.Data["token"], nil
}
