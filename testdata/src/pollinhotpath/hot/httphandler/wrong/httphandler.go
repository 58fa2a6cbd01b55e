// An HTTP handler calls an unexported getter.
package wrong

import (
	"fmt"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type atlas struct{ indexed func() bool }

func (a *atlas) region() string {
	if wait.Poll(time.Second, 10*time.Second, func() (bool, error) { return a.indexed(), nil }) != nil { // want `region.*up to 10s.*\(poll-in-getter\)`
		return "unknown"
	}
	return "north"
}

func Handle(mux *http.ServeMux, indexed func() bool) {
	a := &atlas{indexed: indexed}
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, a.region()) })
}
