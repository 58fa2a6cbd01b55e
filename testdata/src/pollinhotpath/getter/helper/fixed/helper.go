// Start-up code calls the helper once.
package fixed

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

func (a *Atlas) Start() error { return a.settle() }

func (a *Atlas) Region() (string, error) {
	return a.region, nil
}
