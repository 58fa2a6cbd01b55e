// The list of HasSynced that a controller returns omits a lister that a plug-in takes from the same factory.
package main

import (
	"context"
	"log"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"informersync/unsyncedread/returnedwaitlist/broken/stamp"
)

type Signer interface{ Sign(name string) error }

type controller struct {
	configs corelisters.ConfigMapLister
	signer  Signer
}

func (c *controller) register(factory informers.SharedInformerFactory) []cache.InformerSynced {
	configs := factory.Core().V1().ConfigMaps()
	c.configs = configs.Lister()
	c.signer = stamp.New(factory)
	required := []cache.InformerSynced{configs.Informer().HasSynced}
	return required
}

func (c *controller) process() {
	requests, _ := c.configs.List(labels.Everything())
	for _, request := range requests {
		log.Print(c.signer.Sign(request.Name))
	}
}

func main() {
	ctx := context.Background()
	api := kubernetes.NewForConfigOrDie(&rest.Config{})
	factory := informers.NewSharedInformerFactory(api, 0)
	c := &controller{}
	required := c.register(factory)
	factory.Start(ctx.Done())
	if !cache.WaitForCacheSync(ctx.Done(), required...) { // want `leaves out the Secret .*Sign.*\(unsynced-read\)`
		return
	}
	wait.Until(c.process, time.Second, ctx.Done())
}
