package kubegate_test

import (
	"context"
	"fmt"
	"log"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/startuplint/startuplint/gate/kubegate"
)

// Node stands in for corev1.Node.
type Node = metav1.PartialObjectMetadata

// emptyInformer stands in for an informer whose first list was empty and whose
// watch has delivered nothing since.
func emptyInformer() cache.SharedInformer {
	informer, _ := kubegate.NewEmptyInformer()
	return informer
}

func ExampleSynced() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	pods, services := emptyInformer(), emptyInformer()
	caches := kubegate.Synced(ctx, "caches", time.Minute, pods, services)
	go pods.RunWithContext(ctx)
	go services.RunWithContext(ctx)

	if err := caches.Wait(ctx); err != nil {
		log.Fatal(err)
	}
	fmt.Println(pods.HasSynced(), services.HasSynced())
	// Output: true true
}

// The cache is synced and empty, and the gate has the node all the same.
func ExampleTrack() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	informer := emptyInformer()
	go informer.RunWithContext(ctx)

	tracked, err := kubegate.Track(ctx, "own node", time.Minute, kubegate.Source[*Node]{
		Name:     "worker-1",
		Informer: informer,
		Read: func(context.Context) (*Node, error) {
			// In a program: client.CoreV1().Nodes().Get(ctx, "worker-1", metav1.GetOptions{})
			return &Node{ObjectMeta: metav1.ObjectMeta{Name: "worker-1", ResourceVersion: "7"}}, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}

	node, err := tracked.Wait(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(node.Name, "at version", node.ResourceVersion)
	fmt.Println(len(informer.GetStore().List()), "in the cache")
	// Output:
	// worker-1 at version 7
	// 0 in the cache
}
