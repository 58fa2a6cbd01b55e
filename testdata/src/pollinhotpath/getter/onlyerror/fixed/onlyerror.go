// One that returns only an error is not.
package fixed

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Atlas struct{ indexed func() bool }

func (a *Atlas) Consult() error {
	err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return a.indexed(), nil })
	return err
}
