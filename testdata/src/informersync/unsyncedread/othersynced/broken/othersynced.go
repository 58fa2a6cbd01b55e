// The field for one informer's HasSynced is filled from another informer.
package broken

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

type mounter struct {
	secrets                      corelisters.SecretLister
	configsSynced, secretsSynced cache.InformerSynced
}

func Run(ctx context.Context, api kubernetes.Interface) error {
	factory := informers.NewSharedInformerFactory(api, 0)
	configs, secrets := factory.Core().V1().ConfigMaps(), factory.Core().V1().Secrets()
	m := &mounter{secrets: secrets.Lister()}
	m.configsSynced = configs.Informer().HasSynced
	m.secretsSynced = configs.Informer().HasSynced
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), m.configsSynced, m.secretsSynced) { // want `leaves out the Secret .*mount.*\(unsynced-read\)`
		return ctx.Err()
	}
	return m.mount()
}

func (m *mounter) mount() error {
	_, err := m.secrets.Secrets("shop").Get("token")
	return err
}
