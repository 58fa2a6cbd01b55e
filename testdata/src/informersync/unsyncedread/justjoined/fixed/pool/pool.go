// Package pool keeps one dynamic factory for each cluster.
package pool

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"
)

type Cluster interface {
	Watch(schema.GroupVersionResource)
	Lister(schema.GroupVersionResource) cache.GenericLister
	IsSynced(schema.GroupVersionResource) bool
	Start(context.Context)
}

type Pool struct{ clusters map[string]Cluster }

func (p *Pool) Add(name string, api dynamic.Interface) Cluster {
	if p.clusters == nil {
		p.clusters = map[string]Cluster{}
	}
	p.clusters[name] = &member{dynamicinformer.NewDynamicSharedInformerFactory(api, 0)}
	return p.clusters[name]
}

func (p *Pool) Get(name string) Cluster { return p.clusters[name] }

type member struct {
	factory dynamicinformer.DynamicSharedInformerFactory
}

func (m *member) Watch(resource schema.GroupVersionResource) {
	m.factory.ForResource(resource).Informer()
}

func (m *member) Start(ctx context.Context) { m.factory.Start(ctx.Done()) }

func (m *member) Lister(resource schema.GroupVersionResource) cache.GenericLister {
	return m.factory.ForResource(resource).Lister()
}

func (m *member) IsSynced(resource schema.GroupVersionResource) bool {
	return m.factory.ForResource(resource).Informer().HasSynced()
}
