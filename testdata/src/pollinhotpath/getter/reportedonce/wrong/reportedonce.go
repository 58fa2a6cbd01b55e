// Five getters over one shared wait helper are one mistake.
package wrong

import (
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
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
	return wait.Poll(time.Second, time.Minute, func() (bool, error) { return a.indexed.Load(), nil }) // want `City.*up to 1m0s in settle.*\(poll-in-getter\)`
}
