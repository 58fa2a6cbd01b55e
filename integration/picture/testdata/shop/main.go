// Shop has a cache for each verdict. Its wait leaves out the Secrets.
package main

import (
	"context"
	"log"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
)

type shop struct {
	client                    kubernetes.Interface
	pods                      listers.PodLister
	secrets                   listers.SecretLister
	nodes                     listers.NodeLister
	podsSynced, secretsSynced cache.InformerSynced
	nodesSynced               cache.InformerSynced
}

func main() {
	client := kubernetes.NewForConfigOrDie(&rest.Config{})
	factory := informers.NewSharedInformerFactory(client, 0)
	core := factory.Core().V1()
	s := &shop{client: client}
	s.pods, s.podsSynced = core.Pods().Lister(), core.Pods().Informer().HasSynced
	s.secrets, s.secretsSynced = core.Secrets().Lister(), core.Secrets().Informer().HasSynced
	s.nodes, s.nodesSynced = core.Nodes().Lister(), core.Nodes().Informer().HasSynced
	core.Services().Informer()
	ctx := context.Background()
	factory.Start(ctx.Done())
	go tick()
	s.run(ctx)
}

func tick() {
	for range time.Tick(time.Hour) {
		log.Print("still open")
	}
}

func (s *shop) run(ctx context.Context) {
	if !cache.WaitForCacheSync(ctx.Done(), s.podsSynced) {
		return
	}
	go s.prune(ctx)
	if os.Getenv("NODE") != "" {
		cache.WaitForCacheSync(ctx.Done(), s.nodesSynced)
	}
	go s.greet()
	<-ctx.Done()
}

func (s *shop) prune(ctx context.Context) {
	pod, err := s.pods.Pods("shop").Get("till")
	if err != nil {
		return
	}
	if _, err := s.secrets.Secrets("shop").Get(pod.Name); err != nil {
		log.Print(s.client.CoreV1().Pods("shop").Delete(ctx, pod.Name, metav1.DeleteOptions{}))
	}
}

func (s *shop) greet() {
	if name := os.Getenv("NODE"); name != "" {
		log.Print(s.nodes.Get(name))
	}
}
