// A getter returns an error while a field is nil, and uses the field only after that test.
package nilguard

import (
	"errors"
	"log"
	"os"
	"sync"
)

type link struct{ peer string }

type radio struct {
	mu   sync.Mutex
	link *link
}

func (r *radio) connect() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.link = &link{peer: os.Getenv("PEER")}
}

func (r *radio) peer() (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.link == nil {
		return "", errors.New("not connected")
	}
	return r.link.peer, nil
}

func Run() {
	r := &radio{}
	go r.connect()
	go func() { log.Print(r.peer()) }()
}
