// Package agent is a node agent that looks right and starts wrong. It
// registers its node, admits jobs by the node's labels, probes a runtime and
// reports its status. It imports client-go and package host.
//
// It has three bugs that the kubelet has had: empty-cache, poll-in-getter and
// early-reporter. The tests in integration/agenttest make each of them happen.
package agent

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/startuplint/startuplint/integration/examples/host"
)

// An Agent looks after one node.
type Agent struct {
	config      host.Config
	factory     informers.SharedInformerFactory
	nodes       corelisters.NodeLister
	nodesSynced cache.InformerSynced

	mu          sync.Mutex
	lastHealthy time.Time
}

// New returns an agent. It does not need the API server to be up.
func New(config host.Config) *Agent {
	factory := informers.NewSharedInformerFactoryWithOptions(config.Client, 0, informers.WithTweakListOptions(config.OnlyOwnNode))
	nodes := factory.Core().V1().Nodes()
	return &Agent{
		config:      config,
		factory:     factory,
		nodes:       nodes.Lister(),
		nodesSynced: nodes.Informer().HasSynced,
	}
}

// Run runs the agent until ctx ends.
func (a *Agent) Run(ctx context.Context) {
	a.factory.Start(ctx.Done())
	defer a.factory.Shutdown()

	go wait.UntilWithContext(ctx, a.probe, a.config.Period)
	go wait.UntilWithContext(ctx, a.heartbeat, a.config.Period)

	a.config.AnswerJobs(ctx, a.admit)
}

// Node returns the agent's own node.
func (a *Agent) Node(ctx context.Context) (*corev1.Node, error) {
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, a.config.Budget, true,
		func(context.Context) (bool, error) { return a.nodesSynced(), nil })
	if err != nil {
		return nil, fmt.Errorf("the node cache has not synced: %w", err)
	}
	node, err := a.nodes.Get(a.config.NodeName)
	if apierrors.IsNotFound(err) {
		// The cache has synced, so the node cannot be registered yet.
		return a.config.InitialNode(), nil
	}
	return node, err
}

func (a *Agent) admit(ctx context.Context, job host.Job) host.Verdict {
	node, err := a.Node(ctx)
	if err != nil {
		log.Printf("deferring a job: %v", err)
		return host.Deferred
	}
	return job.VerdictOn(node)
}

func (a *Agent) probe(ctx context.Context) {
	if err := a.config.Runtime.Probe(ctx); err != nil {
		log.Printf("probing the runtime: %v", err)
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.lastHealthy = time.Now()
}

func (a *Agent) heartbeat(ctx context.Context) {
	if _, err := a.config.PublishStatus(ctx, a.runtimeProblem()); err != nil {
		log.Printf("publishing the status: %v", err)
	}
}

func (a *Agent) runtimeProblem() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Since(a.lastHealthy) > a.config.Period+a.config.Budget {
		return errors.New("the runtime is down")
	}
	return nil
}
