// Package renewal is a controller in the usual form.
package renewal

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	coreinformers "k8s.io/client-go/informers/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type Controller struct {
	secrets corelisters.SecretLister
}

func New(secrets coreinformers.SecretInformer) *Controller {
	return &Controller{secrets: secrets.Lister()}
}

func (c *Controller) Run(ctx context.Context) {
	go wait.UntilWithContext(ctx, c.renew, time.Hour)
	<-ctx.Done()
}

func (c *Controller) renew(context.Context) { fmt.Println(c.secrets.List(labels.Everything())) }
