package harm

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/startuplint/startuplint/integration/apitest"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

// compare runs one order of events on the program as reported and as remedied,
// each in a bubble of its own, and checks the two outcomes.
func compare[T any](t *testing.T, harmful, sound T, run func(t *testing.T, remedied bool) T) {
	t.Run("as reported", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { require.Equal(t, harmful, run(t, false)) })
	})
	t.Run("remedied", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { require.Equal(t, sound, run(t, true)) })
	})
}

// A resource is one kind of object, with an informer on it. An apitest.Server
// knows only nodes, so each kind is played by the nodes of a server of its own.
type resource struct {
	coreinformers.NodeInformer

	t       *testing.T
	proxy   *apitest.Proxy
	client  kubernetes.Interface
	factory informers.SharedInformerFactory
}

func newResource(t *testing.T) *resource {
	r := &resource{t: t, proxy: apitest.NewProxy(apitest.NewServer())}
	r.client = apitest.Serve(t, r.proxy).Client()
	r.factory = informers.NewSharedInformerFactory(r.client, 0)
	t.Cleanup(r.factory.Shutdown)
	r.NodeInformer = r.factory.Core().V1().Nodes()
	r.Informer() // registers it with the factory
	return r
}

func (r *resource) create(name string, labels map[string]string) {
	object := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}}
	_, err := r.client.CoreV1().Nodes().Create(r.t.Context(), object, metav1.CreateOptions{})
	require.NoError(r.t, err)
}

func (r *resource) start() { r.factory.Start(r.t.Context().Done()) }

// advance moves the bubble's clock on, and lets every goroutine catch up.
func advance(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}
