// A flag that only ever turns true means "start-up has finished", and its false is truthfully served as not ready.
package startupflag

import (
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/health"
	"goroutineorder/routing"
)

func Serve(listener net.Listener, sink health.Sink) error {
	table := routing.NewTable()
	var finished atomic.Bool
	go func() {
		table.Load()
		finished.Store(true)
	}()
	go wait.Forever(func() { sink.Publish(finished.Load()) }, time.Second)
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if !finished.Load() {
			http.Error(w, "starting", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprint(w, table.Fallback())
	}))
}
