// The same poll is for the item that was asked for.
package fixed

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

var mounted func(volume string) bool

func Root(volume string) (string, error) {
	err := wait.PollImmediate(time.Second, time.Minute, func() (bool, error) { return mounted(volume), nil })
	return "/mnt/" + volume, err
}
