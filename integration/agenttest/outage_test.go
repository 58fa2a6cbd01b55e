package agenttest

import (
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/startuplint/startuplint/integration/examples/host"
)

// requireAdmitsAfterMoveTo relabels the node, and fails if a job that fits is rejected.
func requireAdmitsAfterMoveTo(zone string, s *server, a *agent) {
	s.t.Helper()
	s.setZone(a.config.NodeName, zone)
	eventually(s.t, "the agent admits a job for zone "+zone, func() bool {
		verdict := a.offerFor(zone)
		require.NotEqual(s.t, host.Rejected, verdict)
		return verdict == host.Admitted
	})
}

func TestFixedAgentStartsBeforeItsServer(t *testing.T) {
	onEachServer(t, func(t *testing.T, s *server) {
		a := s.newAgent(newNodeName())
		a.config.Budget = shortBudget
		startServer := s.stop(a.endpoint)
		a.start(fixed)
		require.Equal(t, host.Admitted, a.offer(nil), "local work")
		require.Equal(t, host.Deferred, a.offerFor("a"))

		startServer()
		a.awaitStatus(corev1.ConditionTrue)
		requireAdmitsAfterMoveTo("a", s, a)
	})
}

func TestFixedAgentSurvivesARestartOfItsServer(t *testing.T) {
	onEachServer(t, func(t *testing.T, s *server) {
		a := s.newAgent(s.addNode("a"))
		a.start(fixed)
		require.Equal(t, host.Admitted, a.offerFor("a"))

		startServer := s.stop(a.endpoint)
		require.Equal(t, host.Admitted, a.offerFor("a"), "on the last copy")
		require.Equal(t, host.Deferred, a.offerFor("b"))

		startServer()
		a.awaitStatus(corev1.ConditionTrue)
		requireAdmitsAfterMoveTo("b", s, a)
		require.False(t, publishedNotReady(a))
	})
}

func TestFixedAgentSurvivesTheDeletionOfItsNode(t *testing.T) {
	for name, start := range map[string]func(*server) *agent{
		"watch cut": func(s *server) *agent { return startWithEmptyCache(s, fixed) },
		"watch intact": func(s *server) *agent {
			a := s.newAgent(s.addNode("a"))
			a.start(fixed)
			return a
		},
	} {
		t.Run(name, func(t *testing.T) {
			onEachServer(t, func(t *testing.T, s *server) {
				a := start(s)
				require.Equal(t, host.Admitted, a.offerFor("a"))
				old, err := s.nodes.Get(t.Context(), a.config.NodeName, metav1.GetOptions{})
				require.NoError(t, err)
				require.NoError(t, s.nodes.Delete(t.Context(), old.Name, metav1.DeleteOptions{}))

				eventually(t, "the agent registers again", func() bool {
					node, err := s.nodes.Get(t.Context(), old.Name, metav1.GetOptions{})
					return err == nil && node.UID != old.UID
				})
				eventually(t, "the old node's labels no longer count", func() bool { return a.offerFor("a") == host.Rejected })
				requireAdmitsAfterMoveTo("b", s, a)
			})
		})
	}
}
