// A callback that unseen code holds starts the factory again, through the same method.
package startedagain

import (
	"context"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

type hub struct {
	factory informers.SharedInformerFactory
}

func (h *hub) start(ctx context.Context) { h.factory.Start(ctx.Done()) }

func Run(ctx context.Context, api kubernetes.Interface, onElected func(func())) {
	h := &hub{factory: informers.NewSharedInformerFactory(api, 0)}
	h.start(ctx)
	pods := h.factory.Core().V1().Pods().Informer()
	onElected(func() {
		h.start(ctx)
		cache.WaitForCacheSync(ctx.Done(), pods.HasSynced)
	})
}
