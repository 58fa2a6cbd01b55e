package harm

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"github.com/startuplint/startuplint/integration/apitest"
)

// A janitor retires its host as a gateway once the host's address is gone.
type janitor struct {
	host             string
	hosts, addresses *resource
	waitForAddresses bool // the remedy
}

func (j *janitor) run(ctx context.Context, report func(error)) {
	j.hosts.start()
	j.addresses.start()
	synced := []cache.InformerSynced{j.hosts.Informer().HasSynced}
	if j.waitForAddresses {
		synced = append(synced, j.addresses.Informer().HasSynced)
	}
	if cache.WaitForCacheSync(ctx.Done(), synced...) {
		wait.Until(func() { report(j.sweep(ctx)) }, 5*time.Second, ctx.Done())
	}
}

func (j *janitor) sweep(ctx context.Context) error {
	host, err := j.hosts.Lister().Get(j.host)
	if err != nil || host.Labels["gateway"] != "active" {
		return err
	}
	if _, err := j.addresses.Lister().Get(j.host); !apierrors.IsNotFound(err) {
		return err
	}
	retire := []byte(`{"metadata": {"labels": {"gateway": "retired"}}}`)
	_, err = j.hosts.client.CoreV1().Nodes().Patch(ctx, j.host, types.StrategicMergePatchType, retire, metav1.PatchOptions{})
	return err
}

// unsynced-read. The shape occurs in kube-ovn, in the daemon's
// (*Controller).loopOvnExt0Check, which reads the OvnEip informer.
//
//  1. The daemon restarts on a working gateway, whose address object exists.
//  2. The hosts are listed. The list of addresses is slow, and no wait covers it.
//  3. The periodic check runs at once, and misses the address in the cache.
//  4. It takes the address for deleted, and retires the gateway.
//  5. The list arrives, too late to prevent that.
//
// The remedy is to wait for the addresses too.
func TestAMissTearsDownAWorkingGateway(t *testing.T) {
	compare(t, "retired", "active", func(t *testing.T, remedied bool) string {
		hosts, addresses := newResource(t), newResource(t)
		hosts.create("edge", map[string]string{"gateway": "active"})
		addresses.create("edge", nil)
		listAddresses := addresses.proxy.Delay(apitest.List)

		sweeps := make(chan error, 100)
		j := &janitor{host: "edge", hosts: hosts, addresses: addresses, waitForAddresses: remedied}
		go j.run(t.Context(), func(err error) { sweeps <- err })
		advance(time.Second)
		listAddresses()
		advance(time.Minute)

		require.NotEmpty(t, sweeps)
		for len(sweeps) > 0 {
			assert.NoError(t, <-sweeps)
		}
		host, err := hosts.client.CoreV1().Nodes().Get(t.Context(), "edge", metav1.GetOptions{})
		require.NoError(t, err)
		return host.Labels["gateway"]
	})
}
