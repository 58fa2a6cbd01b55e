// The branch that never starts the informer is reached in two ways.
package othermodetwice

import (
	"context"
	"log"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type manager struct {
	factory informers.SharedInformerFactory
	pods    corelisters.PodLister
	dryRun  bool
}

func (m *manager) lead(ctx context.Context) {
	if m.dryRun {
		go m.work()
	} else {
		m.factory.Start(ctx.Done())
		m.factory.WaitForCacheSync(ctx.Done())
		go m.work()
	}
}

func (m *manager) work() { log.Print(m.pods.List(labels.Everything())) }

func Run(ctx context.Context, api kubernetes.Interface, dryRun bool, elected <-chan struct{}) {
	factory := informers.NewSharedInformerFactory(api, 0)
	m := &manager{factory: factory, pods: factory.Core().V1().Pods().Lister(), dryRun: dryRun}
	if elected == nil {
		go m.lead(ctx)
	}
	if elected != nil {
		<-elected
		go m.lead(ctx)
	}
}
