// A delete handler polls for an entry that may already be gone.
package wrong

import (
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

type account struct{ rules int }

type Bank struct {
	mu       sync.Mutex
	accounts map[string]*account
}

func (b *Bank) lookUp(name string) *account {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.accounts[name]
}

func (b *Bank) waitForAccount(name string) (found *account, err error) {
	err = wait.PollImmediate(time.Second, 10*time.Second, func() (bool, error) {
		found = b.lookUp(name)
		return found != nil, nil
	})
	return found, err
}

func (b *Bank) AddRule(name string) error {
	found, err := b.waitForAccount(name)
	if err == nil {
		found.rules++
	}
	return err
}

func (b *Bank) dropRules(name string) {
	if found, err := b.waitForAccount(name); err == nil { // want `up to 10s.*waitForAccount.*\(poll-in-handler\)`
		found.rules = 0
	}
}

func (b *Bank) Watch(rules cache.SharedIndexInformer) {
	rules.AddEventHandler(cache.ResourceEventHandlerFuncs{DeleteFunc: func(object any) { b.dropRules(fmt.Sprint(object)) }})
}
