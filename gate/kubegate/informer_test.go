package kubegate

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
)

// plainLists keeps client-go v0.35 and later from asking for a streaming list.
type plainLists struct{ *cache.ListWatch }

func (plainLists) IsWatchListSemanticsUnSupported() bool { return true }

// NewEmptyInformer returns a real informer whose list is empty, and its watch.
// It is exported for the examples.
func NewEmptyInformer() (cache.SharedInformer, *watch.FakeWatcher) {
	events := watch.NewFake()
	lister := plainLists{&cache.ListWatch{
		ListWithContextFunc: func(context.Context, metav1.ListOptions) (runtime.Object, error) {
			return &metav1.PartialObjectMetadataList{}, nil
		},
		WatchFuncWithContext: func(context.Context, metav1.ListOptions) (watch.Interface, error) {
			return events, nil
		},
	}}
	// With no resync at all, v0.33 blocks on a package-level channel, which stops a bubble's clock.
	const resync = 1000 * time.Hour
	return cache.NewSharedInformer(lister, &metav1.PartialObjectMetadata{}, resync), events
}
