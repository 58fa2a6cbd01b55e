// A manager waits for its own cache, and not for a factory that a runnable reads.
package broken

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
)

type reporter struct {
	factory informers.SharedInformerFactory
	secrets corelisters.SecretLister
}

func (r *reporter) Start(ctx context.Context) error {
	r.factory.Start(ctx.Done())
	_, err := r.secrets.List(labels.Everything()) // want `Secret informer.* before this.*Start.*\(unsynced-read\)`
	return err
}

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	factory := informers.NewSharedInformerFactory(kubernetes.NewForConfigOrDie(config), 0)
	if err := mgr.Add(&reporter{factory: factory, secrets: factory.Core().V1().Secrets().Lister()}); err != nil {
		return err
	}
	return mgr.Start(ctx)
}
