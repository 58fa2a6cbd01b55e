// Package store reads the listers that it is given.
package store

import (
	"k8s.io/apimachinery/pkg/labels"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type Store struct {
	Pods     corelisters.PodLister
	Nodes    corelisters.NodeLister
	Secrets  corelisters.SecretLister
	Services corelisters.ServiceLister
}

func (s *Store) Size() int {
	pods, _ := s.Pods.List(labels.Everything())
	nodes, _ := s.Nodes.List(labels.Everything())
	secrets, _ := s.Secrets.List(labels.Everything())
	services, _ := s.Services.List(labels.Everything())
	return len(pods) + len(nodes) + len(secrets) + len(services)
}
