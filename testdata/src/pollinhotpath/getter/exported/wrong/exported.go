// An exported getter polls, on every call, for a state that is reached once.
package wrong

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Atlas struct {
	indexed func() bool
	region  string
}

func (a *Atlas) Region() (string, error) {
	err := wait.PollImmediate(time.Second, 10*time.Second, func() (bool, error) { return a.indexed(), nil }) // want `Region.*up to 10s.*\(poll-in-getter\)`
	if err != nil {
		return "", err
	}
	return a.region, nil
}
