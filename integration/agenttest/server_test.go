package agenttest

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/startuplint/startuplint/integration/apitest"
	"github.com/startuplint/startuplint/integration/cluster"
)

var (
	useCluster = flag.Bool("cluster", false, "run on the kube-apiserver and etcd in $KUBEBUILDER_ASSETS")
	clusters   []*cluster.Cluster // in the order of watchCacheSettings
	nodeCount  atomic.Int64
)

// One setting gives plain lists and the other streaming lists.
var watchCacheSettings = []bool{true, false}

func TestMain(m *testing.M) {
	flag.Parse()
	status := runWithClusters(m)
	if status == 0 {
		if err := goleak.Find(); err != nil {
			log.Fatal(err)
		}
	}
	os.Exit(status)
}

func runWithClusters(m *testing.M) (status int) {
	if !*useCluster {
		return m.Run()
	}
	for _, watchCache := range watchCacheSettings {
		c, err := cluster.Start(watchCache)
		if err != nil {
			log.Print(err)
			return 1
		}
		clusters = append(clusters, c)
		defer func() {
			if err := c.Stop(); err != nil {
				log.Print(err)
				status = 1
			}
		}()
	}
	return m.Run()
}

// A server is the API server of one test, as its administrator sees it.
type server struct {
	t       *testing.T
	handler http.Handler
	real    *cluster.Cluster // nil in a bubble
	nodes   corev1client.NodeInterface
}

func newServer(t *testing.T, handler http.Handler, real *cluster.Cluster) *server {
	return &server{t: t, handler: handler, real: real, nodes: apitest.Serve(t, handler).Client().CoreV1().Nodes()}
}

// onEachServer runs test on the real clusters if there are any, and else in a bubble.
func onEachServer(t *testing.T, test func(*testing.T, *server)) {
	if !*useCluster {
		synctest.Test(t, func(t *testing.T) { test(t, newServer(t, apitest.NewServer(), nil)) })
	}
	for i, c := range clusters {
		t.Run(fmt.Sprint("watch-cache=", watchCacheSettings[i]), func(t *testing.T) { test(t, newServer(t, c, c)) })
	}
}

// newNodeName returns a name that no test has used, since tests share a real cluster.
func newNodeName() string { return fmt.Sprint("node-", nodeCount.Add(1)) }

// addNode creates a node as an earlier run of the agent would have left it.
func (s *server) addNode(zone string) (name string) {
	node, err := s.nodes.Create(s.t.Context(), &corev1.Node{ObjectMeta: metav1.ObjectMeta{
		Name:   newNodeName(),
		Labels: map[string]string{zoneLabel: zone},
	}}, metav1.CreateOptions{})
	require.NoError(s.t, err)
	return node.Name
}

func (s *server) setZone(name, zone string) {
	patch := fmt.Appendf(nil, `{"metadata": {"labels": {%q: %q}}}`, zoneLabel, zone)
	_, err := s.nodes.Patch(s.t.Context(), name, types.StrategicMergePatchType, patch, metav1.PatchOptions{})
	require.NoError(s.t, err)
}

// stop takes the server away from an agent, and returns a function that brings it back.
func (s *server) stop(endpoint *apitest.Endpoint) (restart func()) {
	endpoint.Down()
	if s.real == nil {
		return func() {
			time.Sleep(time.Hour) // lets every back-off reach its cap
			endpoint.Up()
		}
	}
	require.NoError(s.t, s.real.StopAPIServer())
	return func() {
		require.NoError(s.t, s.real.StartAPIServer())
		endpoint.Up()
	}
}

// requireAtMost checks an upper bound on time, which only a simulated clock can
// do without depending on the machine's load.
func (s *server) requireAtMost(limit time.Duration, since time.Time) {
	s.t.Helper()
	if s.real == nil {
		require.LessOrEqual(s.t, time.Since(since), limit)
	}
}

// eventually waits for a condition. The time limit only turns a hang into a failure.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	err := wait.PollUntilContextTimeout(t.Context(), pollStep, patience, true,
		func(context.Context) (bool, error) { return holds(), nil })
	require.NoError(t, err, "waiting until %s", what)
}
