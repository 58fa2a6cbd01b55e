// The probe runs before the report is launched.
package fixed

import (
	"bytes"
	"fmt"
	"net/http"
	"sync/atomic"
)

type kiln struct {
	hot     atomic.Bool
	measure func() bool
}

func (k *kiln) probe() { k.hot.Store(k.measure()) }

func (k *kiln) report(url string) {
	var body bytes.Buffer
	fmt.Fprintf(&body, "hot: %v", k.hot.Load())
	http.Post(url, "text/plain", &body)
}

func Run(url string, measure func() bool) {
	k := &kiln{measure: measure}
	k.probe()
	go k.report(url)
}
