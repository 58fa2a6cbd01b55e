package agenttest

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/startuplint/startuplint/integration/apitest"
	brokenagent "github.com/startuplint/startuplint/integration/examples/broken/agent"
	fixedagent "github.com/startuplint/startuplint/integration/examples/fixed/agent"
	"github.com/startuplint/startuplint/integration/examples/host"
	"github.com/startuplint/startuplint/integration/examples/variants/swallowed"
	"github.com/startuplint/startuplint/integration/examples/variants/unsynced"
)

const (
	zoneLabel = "zone"
	trials    = 20

	period      = 200 * time.Millisecond
	shortBudget = 300 * time.Millisecond // for tests that spend it
	patience    = time.Minute            // for waits that must not run out
	pollStep    = 10 * time.Millisecond
)

// A program is one of the example agents.
type program func(context.Context, host.Config) error

func infallible(run func(context.Context, host.Config)) program {
	return func(ctx context.Context, config host.Config) error {
		run(ctx, config)
		return nil
	}
}

var (
	fixed            = program(fixedagent.Run)
	broken           = infallible(func(ctx context.Context, config host.Config) { brokenagent.New(config).Run(ctx) })
	unsyncedVariant  = infallible(unsynced.Run)
	swallowedVariant = infallible(swallowed.Run)
)

type probeFunc func(context.Context) error

func (f probeFunc) Probe(ctx context.Context) error { return f(ctx) }

// An agent is one run of a program, behind a proxy of its own.
type agent struct {
	t        *testing.T
	config   host.Config
	proxy    *apitest.Proxy
	endpoint *apitest.Endpoint
	jobs     chan host.Job
	stop     func()
}

// newAgent returns an agent with a healthy runtime. Set up its faults, then start it.
func (s *server) newAgent(nodeName string) *agent {
	a := &agent{t: s.t, proxy: apitest.NewProxy(s.handler), jobs: make(chan host.Job)}
	a.endpoint = apitest.Serve(s.t, a.proxy)
	a.config = host.Config{
		NodeName: nodeName,
		Client:   a.endpoint.Client(),
		Runtime:  probeFunc(func(context.Context) error { return nil }),
		Jobs:     a.jobs,
		Period:   period,
		Budget:   patience,
	}
	return a
}

func (a *agent) start(run program) {
	ctx, cancel := context.WithCancel(a.t.Context())
	var running sync.WaitGroup
	running.Go(func() { assert.NoError(a.t, run(ctx, a.config)) })
	a.stop = func() {
		cancel()
		running.Wait()
	}
	a.t.Cleanup(a.stop)
}

func (a *agent) offer(needs labels.Set) host.Verdict {
	verdict := make(chan host.Verdict, 1)
	a.jobs <- host.Job{Needs: needs, Answer: func(v host.Verdict) { verdict <- v }}
	return <-verdict
}

func (a *agent) offerFor(zone string) host.Verdict { return a.offer(labels.Set{zoneLabel: zone}) }

// statuses returns every Ready condition that the agent has published.
func (a *agent) statuses() []corev1.NodeCondition {
	var statuses []corev1.NodeCondition
	for _, node := range a.proxy.Written() {
		statuses = append(statuses, node.Status.Conditions...)
	}
	return statuses
}

// awaitStatus waits until the agent publishes the given readiness once more.
func (a *agent) awaitStatus(want corev1.ConditionStatus) (status corev1.NodeCondition) {
	a.t.Helper()
	before := len(a.statuses())
	eventually(a.t, "the agent publishes Ready="+string(want), func() bool {
		for _, status = range a.statuses()[before:] {
			if status.Status == want {
				return true
			}
		}
		return false
	})
	return status
}

// firstStatus waits for the first Ready condition of this run.
func (a *agent) firstStatus() corev1.NodeCondition {
	a.t.Helper()
	eventually(a.t, "the agent publishes a status", func() bool { return len(a.statuses()) > 0 })
	return a.statuses()[0]
}

func receive(t *testing.T, what string, done <-chan struct{}) {
	t.Helper()
	select {
	case <-done:
	case <-time.After(patience):
		t.Fatalf("timed out waiting until %s", what)
	}
}
