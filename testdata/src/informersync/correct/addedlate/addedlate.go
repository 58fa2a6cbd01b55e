// The factory is started early, but the handler is added only after the wait and after its state is set.
package addedlate

import (
	"context"
	"log"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
)

type ledger struct{ name string }

type hub struct {
	factory informers.SharedInformerFactory
	nodes   corelisters.NodeLister
	ledger  *ledger
}

func (h *hub) listen(ctx context.Context) {
	if h.ledger != nil {
		log.Print(h.ledger.name)
	}
	h.factory.Start(ctx.Done())
}

func (h *hub) added(any) {
	log.Print(h.ledger.name)
	log.Print(h.nodes.Get("edge"))
}

func Run(ctx context.Context, api kubernetes.Interface) {
	factory := informers.NewSharedInformerFactory(api, 0)
	nodes, pods := factory.Core().V1().Nodes(), factory.Core().V1().Pods().Informer()
	h := &hub{factory: factory, nodes: nodes.Lister()}
	go h.listen(ctx)
	h.ledger = &ledger{name: "pods"}
	cache.WaitForCacheSync(ctx.Done(), nodes.Informer().HasSynced)
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: h.added})
}
