package agenttest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/integration/apitest"
	"github.com/startuplint/startuplint/integration/examples/host"
)

// The agent restarts on a labelled node, and a job arrives before the first list.
func TestJobBeforeTheFirstList(t *testing.T) {
	for name, test := range map[string]struct {
		program program
		want    host.Verdict
	}{
		"unsynced-read":  {unsyncedVariant, host.Rejected},
		"swallowed-wait": {swallowedVariant, host.Rejected},
		"fixed":          {fixed, host.Admitted},
	} {
		t.Run(name, func(t *testing.T) {
			onEachServer(t, func(t *testing.T, s *server) {
				a := s.newAgent(s.addNode("a"))
				release := a.proxy.Delay(apitest.List)
				a.start(test.program)
				require.Equal(t, test.want, a.offerFor("a"))

				// Nothing but the order of events was wrong.
				release()
				eventually(t, "the same job is admitted", func() bool { return a.offerFor("a") == host.Admitted })
			})
		})
	}
}

// The server does not answer, and jobs keep coming.
func TestPollInGetter(t *testing.T) {
	deferJobs := func(s *server, run program, jobs int) {
		a := s.newAgent(s.addNode("a"))
		a.config.Budget = shortBudget
		a.proxy.Delay(apitest.List)
		a.proxy.Delay(apitest.Get)
		a.proxy.Delay(apitest.Write)
		a.start(run)
		for range jobs {
			require.Equal(s.t, host.Deferred, a.offerFor("a"))
		}
	}
	t.Run("broken pays the budget for each job", func(t *testing.T) {
		onEachServer(t, func(t *testing.T, s *server) {
			start := time.Now()
			deferJobs(s, broken, 5)
			require.GreaterOrEqual(t, time.Since(start), 5*shortBudget)
		})
	})
	t.Run("fixed pays it once", func(t *testing.T) {
		onEachServer(t, func(t *testing.T, s *server) {
			start := time.Now()
			deferJobs(s, fixed, 1000)
			s.requireAtMost(shortBudget, start)
		})
	})
}

// startWithEmptyCache starts an agent whose first list precedes its
// registration and whose watch is then cut. The node ends up in zone a.
func startWithEmptyCache(s *server, run program) *agent {
	a := s.newAgent(newNodeName())
	register := a.proxy.Delay(apitest.Write)
	listed := a.proxy.CutAfterNextList()
	a.start(run)
	receive(s.t, "the empty list is served", listed)
	register()
	a.firstStatus()
	s.setZone(a.config.NodeName, "a")
	return a
}

func TestEmptyCache(t *testing.T) {
	for name, test := range map[string]struct {
		program program
		want    host.Verdict
	}{
		"broken": {broken, host.Rejected},
		"fixed":  {fixed, host.Admitted},
	} {
		t.Run(name, func(t *testing.T) {
			onEachServer(t, func(t *testing.T, s *server) {
				verdicts := map[host.Verdict]int{}
				for range trials {
					a := startWithEmptyCache(s, test.program)
					verdicts[a.offerFor("a")]++
					require.Equal(t, host.Rejected, a.offerFor("b"), "a job that does not fit")
					a.stop()
				}
				require.Equal(t, map[host.Verdict]int{test.want: trials}, verdicts)
			})
		})
	}
}

// This is why the bug passes tests, and shows that the cut watch is its cause.
func TestBrokenAgentAdmitsWhenItsWatchHolds(t *testing.T) {
	onEachServer(t, func(t *testing.T, s *server) {
		a := s.newAgent(newNodeName())
		a.start(broken)
		a.firstStatus()
		s.setZone(a.config.NodeName, "a")
		eventually(t, "the job is admitted", func() bool { return a.offerFor("a") == host.Admitted })
	})
}

func TestFixedAgentDefersARejectionThatItCannotConfirm(t *testing.T) {
	onEachServer(t, func(t *testing.T, s *server) {
		a := startWithEmptyCache(s, fixed)
		a.endpoint.Down()
		s.setZone(a.config.NodeName, "b")
		require.Equal(t, host.Deferred, a.offerFor("b"))
		a.endpoint.Up()
		require.Equal(t, host.Admitted, a.offerFor("b"))
	})
}
