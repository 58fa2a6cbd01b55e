package libraryfacts

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"

	"github.com/startuplint/startuplint/integration/apitest"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

// A fixture is a server of nodes, and a factory that reaches it through a proxy.
type fixture struct {
	t        *testing.T
	proxy    *apitest.Proxy
	endpoint *apitest.Endpoint
	factory  informers.SharedInformerFactory
}

func inBubble(t *testing.T, test func(*testing.T, *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{t: t, proxy: apitest.NewProxy(apitest.NewServer())}
		f.endpoint = apitest.Serve(t, f.proxy)
		f.factory = informers.NewSharedInformerFactory(f.endpoint.Client(), 0)
		t.Cleanup(f.factory.Shutdown)
		test(t, f)
	})
}

func (f *fixture) addNode(name string) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
	_, err := f.endpoint.Client().CoreV1().Nodes().Create(f.t.Context(), node, metav1.CreateOptions{})
	require.NoError(f.t, err)
}

// start starts the factory's informers, and lets them do all that they ever will.
func (f *fixture) start() {
	f.factory.Start(f.t.Context().Done())
	settle()
}

// settle advances the bubble's clock past every back-off.
func settle() {
	time.Sleep(5 * time.Minute)
	synctest.Wait()
}
