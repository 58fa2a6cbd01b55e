// On a goroutine of its own the poll blocks no caller.
package fixed

import (
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Atlas struct {
	indexed func() bool
	region  string
}

func (a *Atlas) complainIfLate() {
	if err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return a.indexed(), nil }); err != nil {
		log.Print(err)
	}
}

func (a *Atlas) Region() string {
	go a.complainIfLate()
	return a.region
}
