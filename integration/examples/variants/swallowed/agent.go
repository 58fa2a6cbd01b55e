// Package swallowed is the admission half of the broken agent, with the bug
// swallowed-wait: it notices that its node cache has not synced, and goes on
// with a made-up node. It imports client-go and package host.
package swallowed

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/startuplint/startuplint/integration/examples/host"
)

type agent struct {
	config      host.Config
	nodes       corelisters.NodeLister
	nodesSynced cache.InformerSynced
}

// Run admits jobs until ctx ends.
func Run(ctx context.Context, config host.Config) {
	factory := informers.NewSharedInformerFactoryWithOptions(config.Client, 0, informers.WithTweakListOptions(config.OnlyOwnNode))
	nodes := factory.Core().V1().Nodes()
	a := &agent{config: config, nodes: nodes.Lister(), nodesSynced: nodes.Informer().HasSynced}
	factory.Start(ctx.Done())
	defer factory.Shutdown()

	config.AnswerJobs(ctx, a.admit)
}

func (a *agent) admit(_ context.Context, job host.Job) host.Verdict {
	return job.VerdictOn(a.nodeOrInitial())
}

func (a *agent) nodeOrInitial() *corev1.Node {
	if node, err := a.node(); err == nil {
		return node
	}
	return a.config.InitialNode()
}

func (a *agent) node() (*corev1.Node, error) {
	if !a.nodesSynced() {
		return nil, errors.New("the node cache has not synced")
	}
	return a.nodes.Get(a.config.NodeName)
}
