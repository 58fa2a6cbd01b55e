// Package patience polls for whatever it is given, which is not wrong by itself.
package patience

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

func Until(condition func() bool) error {
	return wait.PollImmediate(time.Second, 30*time.Second, func() (bool, error) { return condition(), nil })
}
