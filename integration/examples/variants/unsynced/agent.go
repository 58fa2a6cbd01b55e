// Package unsynced is the admission half of the broken agent, with the bug
// unsynced-read: it reads its node cache without ever waiting for it.
// It imports client-go and package host.
package unsynced

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	corelisters "k8s.io/client-go/listers/core/v1"

	"github.com/startuplint/startuplint/integration/examples/host"
)

type agent struct {
	config host.Config
	nodes  corelisters.NodeLister
}

// Run admits jobs until ctx ends.
func Run(ctx context.Context, config host.Config) {
	factory := informers.NewSharedInformerFactoryWithOptions(config.Client, 0, informers.WithTweakListOptions(config.OnlyOwnNode))
	a := &agent{config: config, nodes: factory.Core().V1().Nodes().Lister()}
	factory.Start(ctx.Done())
	defer factory.Shutdown()

	config.AnswerJobs(ctx, a.admit)
}

func (a *agent) admit(_ context.Context, job host.Job) host.Verdict {
	return job.VerdictOn(a.node())
}

func (a *agent) node() *corev1.Node {
	if node, err := a.nodes.Get(a.config.NodeName); err == nil {
		return node
	}
	return a.config.InitialNode()
}
