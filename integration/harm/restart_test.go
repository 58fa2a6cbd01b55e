package harm

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/startuplint/startuplint/integration/apitest"
)

// An installer makes sure at start-up that the default network exists. An error from that ends the process.
type installer struct {
	hosts, networks *resource
	waitForNetworks bool // the remedy
}

func (i *installer) start(ctx context.Context) error {
	i.hosts.start()
	i.networks.start()
	synced := []cache.InformerSynced{i.hosts.Informer().HasSynced}
	if i.waitForNetworks {
		synced = append(synced, i.networks.Informer().HasSynced)
	}
	if !cache.WaitForCacheSync(ctx.Done(), synced...) {
		return ctx.Err()
	}
	_, err := i.networks.Lister().Get("default")
	if apierrors.IsNotFound(err) {
		network := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "default"}}
		_, err = i.networks.client.CoreV1().Nodes().Create(ctx, network, metav1.CreateOptions{})
	}
	return err
}

// unsynced-read. The shape occurs in kube-ovn, in the controller's
// initDefaultProviderNetwork, which reads the ProviderNetwork informer.
//
//  1. The controller restarts. Its last run has created the default network.
//  2. The hosts are listed. The list of networks is slow, and no wait covers it.
//  3. Start-up misses the default network in the cache, and creates it again.
//  4. The server refuses, and the error ends the process.
//
// The remedy is to wait for the networks too.
func TestARestartFailsOnItsOwnDefaultObject(t *testing.T) {
	compare(t, metav1.StatusReasonAlreadyExists, "", func(t *testing.T, remedied bool) metav1.StatusReason {
		hosts, networks := newResource(t), newResource(t)
		networks.create("default", nil)
		listNetworks := networks.proxy.Delay(apitest.List)

		ended := make(chan error, 1)
		i := &installer{hosts: hosts, networks: networks, waitForNetworks: remedied}
		go func() { ended <- i.start(t.Context()) }()
		advance(time.Second)
		listNetworks()
		advance(time.Second)

		require.Len(t, ended, 1)
		err := <-ended
		if remedied {
			require.NoError(t, err)
		}
		return apierrors.ReasonForError(err)
	})
}
