// Package host runs plug-ins once its shared factory has synced.
package host

import (
	"context"
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

type Handle interface {
	Client() kubernetes.Interface
	Factory() informers.SharedInformerFactory
}

type Plugin interface{ Admit(name string) error }

type handle struct {
	api     kubernetes.Interface
	factory informers.SharedInformerFactory
}

func (h *handle) Client() kubernetes.Interface             { return h.api }
func (h *handle) Factory() informers.SharedInformerFactory { return h.factory }

func Run(ctx context.Context, api kubernetes.Interface, build func(context.Context, Handle) Plugin) {
	factory := informers.NewSharedInformerFactory(api, 0)
	plugin := build(ctx, &handle{api, factory})
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	wait.Until(func() { log.Print(plugin.Admit("next")) }, time.Second, ctx.Done())
}
