// The reader waits on a Cond until the state is set.
package fixed

import (
	"log"
	"os"
	"sync"
)

type licence struct{ owner string }

type Vault struct {
	mu      sync.Mutex
	changed *sync.Cond
	licence *licence
}

func Open() {
	v := &Vault{}
	v.changed = sync.NewCond(&v.mu)
	go v.fetch()
	go v.greet()
}

func (v *Vault) fetch() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.licence = &licence{owner: os.Getenv("OWNER")}
	v.changed.Broadcast()
}

func (v *Vault) greet() {
	v.mu.Lock()
	defer v.mu.Unlock()
	for v.licence == nil {
		v.changed.Wait()
	}
	log.Print(v.licence.owner)
}
