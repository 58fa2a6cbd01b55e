// Middleware refuses requests until the warm-up is over.
package request

import (
	"net/http"
	"sync/atomic"
)

func Guard(next http.Handler, warmUp func()) http.Handler {
	var warm atomic.Bool
	go func() {
		warmUp()
		warm.Store(true)
	}()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !warm.Load() {
			http.Error(w, "warming up", http.StatusServiceUnavailable)
			return
		}
		next.ServeHTTP(w, r)
	})
}
