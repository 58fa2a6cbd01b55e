// Every call polls.
package wrong

import (
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Atlas struct {
	indexed func() bool
	region  string
}

func (a *Atlas) settle() {
	if err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return a.indexed(), nil }); err != nil {
		log.Print(err)
	}
}

func (a *Atlas) Region() string {
	a.settle() // want `Region.*settle.*\(poll-in-getter\)`
	return a.region
}
