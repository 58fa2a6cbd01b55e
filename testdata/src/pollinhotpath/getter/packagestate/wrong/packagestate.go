// A function polls for package state.
package wrong

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

var mounted func(volume string) bool

func Root() (string, error) {
	const volume = "data"
	err := wait.PollImmediate(time.Second, time.Minute, func() (bool, error) { return mounted(volume), nil }) // want `Root.*up to 1m0s.*\(poll-in-getter\)`
	return "/mnt/" + volume, err
}
