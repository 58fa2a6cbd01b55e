// The helper that five getters share returns an error until the index is there.
package fixed

import (
	"errors"
	"sync/atomic"
)

type Atlas struct {
	indexed                              atomic.Bool
	country, region, city, street, house string
}

func (a *Atlas) MarkIndexed() { a.indexed.Store(true) }

func (a *Atlas) Country() (string, error) {
	if err := a.settle(); err != nil {
		return "", err
	}
	return a.country, nil
}

func (a *Atlas) Region() (string, error) {
	if err := a.settle(); err != nil {
		return "", err
	}
	return a.region, nil
}

func (a *Atlas) City() (string, error) {
	if err := a.settle(); err != nil {
		return "", err
	}
	return a.city, nil
}

func (a *Atlas) Street() (string, error) {
	if err := a.settle(); err != nil {
		return "", err
	}
	return a.street, nil
}

func (a *Atlas) House() (string, error) {
	if err := a.settle(); err != nil {
		return "", err
	}
	return a.house, nil
}

func (a *Atlas) settle() error {
	if !a.indexed.Load() {
		return errors.New("not indexed yet")
	}
	return nil
}
