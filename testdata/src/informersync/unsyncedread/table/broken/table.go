// A hand-built informer is run but left out of the table that drives the wait.
package broken

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
)

type Operator struct{ configs, tenants cache.SharedIndexInformer }

func New(api kubernetes.Interface) *Operator {
	return &Operator{
		configs: coreinformers.NewConfigMapInformer(api, "", 0, nil),
		tenants: coreinformers.NewNamespaceInformer(api, 0, nil),
	}
}

func (o *Operator) Run(ctx context.Context) error {
	go o.configs.Run(ctx.Done())
	go o.tenants.Run(ctx.Done())
	if err := o.awaitCaches(ctx); err != nil {
		return err
	}
	fmt.Println(o.configs.GetStore().ListKeys())
	fmt.Println(o.tenants.GetStore().ListKeys())
	return nil
}

func (o *Operator) awaitCaches(ctx context.Context) error {
	limit, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	ok := true
	for _, row := range []struct {
		name     string
		informer cache.SharedIndexInformer
	}{
		{"configs", o.configs},
	} {
		if !cache.WaitForCacheSync(limit.Done(), row.informer.HasSynced) { // want `leaves out the Namespace .*Run.*\(unsynced-read\)`
			log.Printf("%s did not sync", row.name)
			ok = false
		}
	}
	if !ok {
		return errors.New("some caches did not sync")
	}
	return nil
}
