// Middleware makes each request wait for the one warm-up.
package request

import (
	"net/http"
	"sync/atomic"
	"time"
)

func Guard(next http.Handler, warmUp func()) http.Handler {
	var warm atomic.Bool
	go func() {
		warmUp()
		warm.Store(true)
	}()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for start := time.Now(); !warm.Load(); {
			if time.Since(start) > 20*time.Second {
				http.Error(w, "warming up", http.StatusServiceUnavailable)
				return
			}
			time.Sleep(50 * time.Millisecond) // want `Guard polls for up to 20s on every request.*not ready.*\(poll-in-getter\)`
		}
		next.ServeHTTP(w, r)
	})
}
