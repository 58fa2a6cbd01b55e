// Two helpers, one in another package, lie between the getter and its poll.
package wrong

import (
	"sync/atomic"

	"pollinhotpath/getter/helper/patience"
)

type Atlas struct {
	indexed atomic.Bool
	region  string
}

func (a *Atlas) MarkIndexed() { a.indexed.Store(true) }

func (a *Atlas) settle() error { return patience.Until(a.indexed.Load) }

func (a *Atlas) Region() (string, error) {
	if err := a.settle(); err != nil { // want `Region.*up to 30s.*\(poll-in-getter\)`
		return "", err
	}
	return a.region, nil
}
