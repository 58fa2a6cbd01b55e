// Package registry holds the one factory that all parts of a program share.
package registry

import (
	"sync"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
)

var (
	once    sync.Once
	api     kubernetes.Interface
	factory informers.SharedInformerFactory
)

func Factory() informers.SharedInformerFactory {
	once.Do(func() { factory = informers.NewSharedInformerFactory(api, 0) })
	return factory
}
