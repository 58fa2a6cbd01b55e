// Every call waits for the poll.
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

func (a *Atlas) complainIfLate() {
	if err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return a.indexed(), nil }); err != nil {
		log.Print(err)
	}
}

func (a *Atlas) Region() string {
	a.complainIfLate() // want `Region.*complainIfLate.*\(poll-in-getter\)`
	return a.region
}
