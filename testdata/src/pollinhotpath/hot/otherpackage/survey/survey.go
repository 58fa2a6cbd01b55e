// Package survey has a function whose stated job is to wait, and no hot caller.
package survey

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Survey struct{ Finished func() bool }

func (s *Survey) AwaitRegion() (string, error) {
	return "north", wait.Poll(time.Second, time.Minute, func() (bool, error) { return s.Finished(), nil })
}
