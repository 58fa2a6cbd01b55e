// Package intake delivers orders once its caller is ready for them.
package intake

import (
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

func Open(ready func() bool, orders chan<- int) {
	go func() {
		for !ready() {
			time.Sleep(time.Second)
		}
		go wait.Forever(func() { orders <- 1 }, time.Minute)
	}()
}
