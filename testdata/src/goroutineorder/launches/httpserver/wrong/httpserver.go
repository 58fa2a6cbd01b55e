// Requests are served while the table is still being loaded.
package wrong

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
	go table.Load()
	return http.Serve(listener, mux) // want `Table.routes.*Load.*\(early-reader\)`
}
