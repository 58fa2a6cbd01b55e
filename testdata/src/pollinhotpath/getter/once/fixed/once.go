// Under sync.Once only the first call does.
package fixed

import (
	"log"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Atlas struct {
	indexed func() bool
	once    sync.Once
	region  string
}

func (a *Atlas) settle() {
	if err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return a.indexed(), nil }); err != nil {
		log.Print(err)
	}
}

func (a *Atlas) Region() string {
	a.once.Do(a.settle)
	return a.region
}
