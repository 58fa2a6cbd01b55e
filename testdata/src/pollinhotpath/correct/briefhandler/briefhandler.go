// These handlers retry a failure, pause briefly between items, or wait once for something that no event has a part in.
package briefhandler

import (
	"context"
	"log"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

type Agent struct {
	api     kubernetes.Interface
	dial    func(string) error
	forget  func(string)
	indexed func() bool
	nodes   cache.SharedIndexInformer
}

func (a *Agent) namespaceIsGone(ctx context.Context) bool {
	for {
		_, err := a.api.CoreV1().Namespaces().Get(ctx, "shop", metav1.GetOptions{})
		if err == nil {
			return false
		}
		if apierrors.IsNotFound(err) {
			return true
		}
		time.Sleep(time.Second)
	}
}

func (a *Agent) connect(address string) bool { return a.dial(address) == nil }

func (a *Agent) reach(address string) {
	for !a.connect(address) {
		time.Sleep(time.Second)
	}
}

func (a *Agent) forgetAll(names []string) {
	for _, name := range names {
		a.forget(name)
		time.Sleep(20 * time.Millisecond)
	}
}

func (a *Agent) ensureIndex() error {
	return wait.PollImmediate(time.Second, 5*time.Second, func() (bool, error) { return a.indexed(), nil })
}

func (a *Agent) prepare(name string) {
	log.Print(a.ensureIndex())
	a.forget(name)
}

func (a *Agent) place(name string) {
	a.prepare(name)
	a.forget(name)
}

func (a *Agent) admit(name string) {
	a.place(name)
	a.forget(name)
}

func (a *Agent) Watch(ctx context.Context, pods cache.SharedIndexInformer) {
	pods.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(object any) {
			cache.WaitForCacheSync(ctx.Done(), a.nodes.HasSynced)
			a.reach(object.(string))
			a.admit(object.(string))
		},
		DeleteFunc: func(object any) {
			log.Print(a.namespaceIsGone(ctx))
			a.forgetAll(object.([]string))
		},
	})
}
