// A mutex alone gives no order.
package wrong

import (
	"log"
	"os"
	"sync"
)

type licence struct{ owner string }

type Vault struct {
	mu      sync.Mutex
	licence *licence
}

func Open() {
	v := &Vault{}
	go v.fetch()
	go v.greet() // want `greet.*Vault.licence.*fetch.*\(early-reader\)`
}

func (v *Vault) fetch() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.licence = &licence{owner: os.Getenv("OWNER")}
}

func (v *Vault) greet() {
	v.mu.Lock()
	defer v.mu.Unlock()
	log.Print(v.licence.owner)
}
