// A function that returns a value is a getter, whatever its name.
package wrong

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Atlas struct{ indexed func() bool }

func (a *Atlas) Consult() (bool, error) {
	err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return a.indexed(), nil }) // want `Consult.*\(poll-in-getter\)`
	return err == nil, err
}
