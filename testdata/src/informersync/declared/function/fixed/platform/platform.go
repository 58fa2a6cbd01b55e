// Package platform waits in a way that its source does not show.
package platform

import (
	"time"

	"k8s.io/client-go/tools/cache"
)

func Settle(cache.SharedIndexInformer) { time.Sleep(time.Second) }
