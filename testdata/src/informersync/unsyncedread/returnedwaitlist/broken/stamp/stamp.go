// Package stamp signs with a key from a Secret.
package stamp

import (
	"k8s.io/client-go/informers"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type Stamp struct{ secrets corelisters.SecretLister }

func New(factory informers.SharedInformerFactory) *Stamp {
	return &Stamp{factory.Core().V1().Secrets().Lister()}
}

func (s *Stamp) Sign(name string) error {
	_, err := s.secrets.Secrets("keys").Get(name)
	return err
}
