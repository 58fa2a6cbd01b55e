// Code generated in the shape of client-gen, lister-gen and informer-gen. DO NOT EDIT.

package orchard

import (
	"context"
	"reflect"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
)

type Interface interface {
	Trees() TreeInterface
	Plots() PlotInterface
}

type SharedInformerFactory interface {
	Start(stopCh <-chan struct{})
	WaitForCacheSync(stopCh <-chan struct{}) map[reflect.Type]bool
	ForResource(resource schema.GroupVersionResource) (informers.GenericInformer, error)
	Orchard() Group
}

type Group interface{ V1() Version }

type Version interface {
	Trees() TreeInformer
	Plots() PlotInformer
}

type sharedInformerFactory struct{}

type SharedInformerOption func(*sharedInformerFactory) *sharedInformerFactory

func WithTweakListOptions(tweak func(*metav1.ListOptions)) SharedInformerOption { return nil }

func NewSharedInformerFactory(api Interface, resync time.Duration) SharedInformerFactory { return nil }

func NewSharedInformerFactoryWithOptions(api Interface, resync time.Duration, options ...SharedInformerOption) SharedInformerFactory {
	return nil
}

type TreeInterface interface {
	Get(ctx context.Context, name string, opts metav1.GetOptions) (*Tree, error)
	Create(ctx context.Context, object *Tree, opts metav1.CreateOptions) (*Tree, error)
	Update(ctx context.Context, object *Tree, opts metav1.UpdateOptions) (*Tree, error)
	Delete(ctx context.Context, name string, opts metav1.DeleteOptions) error
}

type TreeInformer interface {
	Informer() cache.SharedIndexInformer
	Lister() TreeLister
}

type TreeLister interface {
	List(selector labels.Selector) ([]*Tree, error)
	Get(name string) (*Tree, error)
}

func NewTreeLister(indexer cache.Indexer) TreeLister { return nil }

type PlotInterface interface {
	Get(ctx context.Context, name string, opts metav1.GetOptions) (*Plot, error)
	Create(ctx context.Context, object *Plot, opts metav1.CreateOptions) (*Plot, error)
	Update(ctx context.Context, object *Plot, opts metav1.UpdateOptions) (*Plot, error)
	Delete(ctx context.Context, name string, opts metav1.DeleteOptions) error
}

type PlotInformer interface {
	Informer() cache.SharedIndexInformer
	Lister() PlotLister
}

type PlotLister interface {
	List(selector labels.Selector) ([]*Plot, error)
	Get(name string) (*Plot, error)
}

func NewPlotLister(indexer cache.Indexer) PlotLister { return nil }
