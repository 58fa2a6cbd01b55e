// Package vault hides a lister behind an interface.
package vault

import (
	"k8s.io/client-go/informers"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type Tokens interface {
	Token(name string) ([]byte, error)
}

type cached struct{ secrets corelisters.SecretLister }

func New(factory informers.SharedInformerFactory) Tokens {
	return &cached{factory.Core().V1().Secrets().Lister()}
}

func (c *cached) Token(name string) ([]byte, error) {
	secret, err := c.secrets.Secrets("shop").Get(name)
	if err != nil {
		return nil, err
	}
	return secret.Data["token"], nil
}
