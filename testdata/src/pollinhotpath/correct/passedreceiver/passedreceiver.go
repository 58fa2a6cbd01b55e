// The receiver is made in each turn of a loop, two calls above the getter.
package passedreceiver

import (
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type hook struct {
	socket string
	exists func(string) bool
}

func (h *hook) address() string {
	if wait.Poll(time.Second, time.Minute, func() (bool, error) { return h.exists(h.socket), nil }) != nil {
		return ""
	}
	return h.socket
}

func (h *hook) call() { log.Print(h.address()) }

func CallAll(sockets []string, exists func(string) bool) {
	for _, socket := range sockets {
		h := &hook{socket: socket, exists: exists}
		h.call()
	}
}
