// A handler runs only once the server does, so loading after Handle is in time.
package fixed

import (
	"fmt"
	"net"
	"net/http"

	"goroutineorder/routing"
)

func Serve(listener net.Listener) error {
	table := routing.NewTable()
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, table.Fallback()) })
	table.Load()
	return http.Serve(listener, mux)
}
