// The cached client is stored and handed to another package, which reads before the manager is launched.
package broken

import (
	"context"
	"log"

	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"informersync/managernotstarted/otherpackage/broken/enrol"
)

type agent struct {
	mgr    ctrl.Manager
	reader client.Reader
}

func Run(ctx context.Context, config *rest.Config) error {
	mgr, err := ctrl.NewManager(config, ctrl.Options{})
	if err != nil {
		return err
	}
	a := &agent{mgr: mgr, reader: mgr.GetClient()}
	if err := enrol.Describe(ctx, a.reader); err != nil { // want `Describe.*Service.*\(manager-not-started\)`
		return err
	}
	go func() { log.Print(a.mgr.Start(ctx)) }()
	<-ctx.Done()
	return nil
}
