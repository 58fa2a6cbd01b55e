package libraryfacts

import (
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/startuplint/startuplint/gate"
	"github.com/startuplint/startuplint/gate/kubegate"
	"github.com/startuplint/startuplint/integration/apitest"
)

// The gate library's documentation promises that these fit.
var (
	_ kubegate.Informer = cache.Informer(nil)
	_ healthz.Checker   = gate.New("any", gate.NoLimit).Check
)

var (
	nodeKind = corev1.SchemeGroupVersion.WithKind("Node")
	nodeKey  = client.ObjectKey{Name: "n"}
)

// newManager returns a manager whose server has the node that nodeKey names.
func (f *fixture) newManager(uncached ...client.Object) manager.Manager {
	f.addNode(nodeKey.Name)
	mgr, err := manager.New(f.endpoint.Config(), manager.Options{
		Client:  client.Options{Cache: &client.CacheOptions{DisableFor: uncached}},
		Metrics: metricsserver.Options{BindAddress: "0"},
		MapperProvider: func(*rest.Config, *http.Client) (meta.RESTMapper, error) {
			mapper := meta.NewDefaultRESTMapper(nil)
			mapper.Add(nodeKind, meta.RESTScopeRoot)
			return mapper, nil
		},
	})
	require.NoError(f.t, err)
	return mgr
}

// manager-not-started
func TestAManagersClientFailsBeforeStartAndWaitsAfter(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		mgr := f.newManager()
		var notStarted *cache.ErrCacheNotStarted
		require.ErrorAs(t, mgr.GetClient().Get(t.Context(), nodeKey, &corev1.Node{}), &notStarted)

		var running sync.WaitGroup
		t.Cleanup(running.Wait)
		release := f.proxy.Delay(apitest.List)
		running.Go(func() { assert.NoError(t, mgr.Start(t.Context())) })
		settle()
		result := make(chan error, 1)
		running.Go(func() { result <- mgr.GetClient().Get(t.Context(), nodeKey, &corev1.Node{}) })
		settle()
		assert.Empty(t, result, "the read did not wait for the list")

		release()
		require.NoError(t, <-result)
	})
}

// manager-not-started must stay silent on these.
func TestReadsThatBypassAManagersCache(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		mgr := f.newManager()
		assert.NoError(t, mgr.GetAPIReader().Get(t.Context(), nodeKey, &corev1.Node{}), "GetAPIReader")

		untyped := &unstructured.Unstructured{}
		untyped.SetGroupVersionKind(nodeKind)
		assert.NoError(t, mgr.GetClient().Get(t.Context(), nodeKey, untyped), "unstructured")
	})
	inBubble(t, func(t *testing.T, f *fixture) {
		mgr := f.newManager(&corev1.Node{})
		assert.NoError(t, mgr.GetClient().Get(t.Context(), nodeKey, &corev1.Node{}), "DisableFor")
		assert.Error(t, mgr.GetCache().Get(t.Context(), nodeKey, &corev1.Node{}), "the cache knows nothing of DisableFor")
	})
}

// manager-not-started
func TestReadsThatReachAManagersCache(t *testing.T) {
	inBubble(t, func(t *testing.T, f *fixture) {
		mgr, ctx := f.newManager(), t.Context()
		newClient := func(options *client.CacheOptions) client.Client {
			c, err := client.New(f.endpoint.Config(), client.Options{Mapper: mgr.GetRESTMapper(), Cache: options})
			require.NoError(t, err)
			return c
		}
		var notStarted *cache.ErrCacheNotStarted
		for name, c := range map[string]client.Client{
			"WithFieldOwner":      client.WithFieldOwner(mgr.GetClient(), "owner"),
			"WithFieldValidation": client.WithFieldValidation(mgr.GetClient(), metav1.FieldValidationStrict),
			"NewNamespacedClient": client.NewNamespacedClient(mgr.GetClient(), "shop"),
			"NewDryRunClient":     client.NewDryRunClient(mgr.GetClient()),
			"New with a Reader":   newClient(&client.CacheOptions{Reader: mgr.GetCache()}),
		} {
			assert.ErrorAs(t, c.Get(ctx, nodeKey, &corev1.Node{}), &notStarted, name)
		}
		assert.NoError(t, newClient(nil).Get(ctx, nodeKey, &corev1.Node{}), "New without a Reader")

		untyped := &unstructured.Unstructured{}
		untyped.SetGroupVersionKind(nodeKind)
		err := newClient(&client.CacheOptions{Reader: mgr.GetCache(), Unstructured: true}).Get(ctx, nodeKey, untyped)
		assert.ErrorAs(t, err, &notStarted, "Unstructured")

		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: nodeKey.Name}}
		_, err = controllerutil.CreateOrUpdate(ctx, mgr.GetClient(), node, func() error { return nil })
		assert.ErrorAs(t, err, &notStarted, "CreateOrUpdate")
		_, err = controllerutil.CreateOrPatch(ctx, mgr.GetClient(), node, func() error { return nil })
		assert.ErrorAs(t, err, &notStarted, "CreateOrPatch")
	})
}
