// A handler's poll always succeeds or fails on its first call.
package neverrepeats

import (
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

func Watch(informer cache.SharedIndexInformer, moored func(ship any) bool) {
	informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(ship any) {
		_ = wait.PollImmediate(time.Second, time.Minute, func() (bool, error) {
			if !moored(ship) {
				return false, errors.New("adrift")
			}
			return true, nil
		})
	}})
}
