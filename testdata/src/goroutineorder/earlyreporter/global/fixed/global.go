// The command measures once before it launches anything.
package main

import (
	"fmt"
	"log"
	"os"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

var spaceLeft atomic.Bool

func measure() {
	_, err := os.Stat("spare")
	spaceLeft.Store(err == nil)
}

func declare() {
	if err := os.WriteFile("status", []byte(fmt.Sprint(spaceLeft.Load())), 0o600); err != nil {
		log.Print(err)
	}
}

func main() {
	measure()
	go wait.Forever(measure, time.Second)
	go wait.Forever(declare, time.Second)
	select {}
}
