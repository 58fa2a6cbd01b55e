// Package agent is a node agent that starts right. It registers its node,
// admits jobs by the node's labels, probes a runtime and reports its status.
// It imports client-go, package host and the gate library.
package agent

import (
	"context"
	"fmt"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"

	"github.com/startuplint/startuplint/gate"
	"github.com/startuplint/startuplint/gate/kubegate"
	"github.com/startuplint/startuplint/integration/examples/host"
)

// confirmTimeout limits how long a silent server can hold up the next job.
const confirmTimeout = 5 * time.Second

type agent struct {
	config  host.Config
	node    *kubegate.Tracked[*corev1.Node]
	runtime *gate.Value[probeResult]
}

// A probeResult holds a failure too, because a failure is an answer to report.
type probeResult struct {
	at  time.Time
	err error
}

// Run runs an agent until ctx ends. It does not need the API server to be up.
func Run(ctx context.Context, config host.Config) error {
	factory := informers.NewSharedInformerFactoryWithOptions(config.Client, 0, informers.WithTweakListOptions(config.OnlyOwnNode))
	node, err := kubegate.Track(ctx, "own node", config.Budget, kubegate.Source[*corev1.Node]{
		Name:     config.NodeName,
		Informer: factory.Core().V1().Nodes().Informer(),
		Read: func(ctx context.Context) (*corev1.Node, error) {
			return config.Client.CoreV1().Nodes().Get(ctx, config.NodeName, metav1.GetOptions{})
		},
	})
	if err != nil {
		return err
	}
	a := &agent{config: config, node: node, runtime: gate.NewValue[probeResult]("runtime", config.Budget)}

	factory.Start(ctx.Done())
	defer factory.Shutdown()

	go a.runtime.Refresh(ctx, config.Period, a.probe)
	go wait.UntilWithContext(ctx, a.heartbeat, config.Period)

	config.AnswerJobs(ctx, a.admit)
	return nil
}

func (a *agent) admit(ctx context.Context, job host.Job) host.Verdict {
	if len(job.Needs) == 0 {
		return host.Admitted // local work, such as starting the API server
	}
	node, err := a.node.Wait(ctx)
	if err == nil && job.VerdictOn(node) == host.Rejected {
		// A rejection is final, so it must not rest on a copy that may be stale.
		ctx, cancel := context.WithTimeout(ctx, confirmTimeout)
		defer cancel()
		node, err = a.node.Confirm(ctx)
	}
	if err != nil {
		log.Printf("deferring a job: %v", err)
		return host.Deferred
	}
	return job.VerdictOn(node)
}

func (a *agent) probe(ctx context.Context) (probeResult, error) {
	err := a.config.Runtime.Probe(ctx)
	// A probe that shutdown interrupted says nothing about the runtime.
	return probeResult{at: time.Now(), err: err}, ctx.Err()
}

func (a *agent) heartbeat(ctx context.Context) {
	problem := a.runtimeProblem(ctx)
	if ctx.Err() != nil {
		return
	}
	node, err := a.config.PublishStatus(ctx, problem)
	if err != nil {
		log.Printf("publishing the status: %v", err)
		return
	}
	a.node.Observe(node)
}

func (a *agent) runtimeProblem(ctx context.Context) error {
	last, err := a.runtime.Wait(ctx)
	if err != nil {
		return err
	}
	if time.Since(last.at) > a.config.Period+a.config.Budget {
		return fmt.Errorf("the runtime has not answered since %s", last.at.Format(time.RFC3339))
	}
	return last.err
}
