// A constructor and a command's main function wait once.
package main

import (
	"log"
	"os"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Session struct{ name string }

func NewSession(reachable func() bool) (*Session, error) {
	err := wait.Poll(time.Second, time.Minute, func() (bool, error) { return reachable(), nil })
	return &Session{name: "first"}, err
}

func configured() bool { return os.Getenv("CONFIGURED") != "" }

func main() {
	for !configured() {
		time.Sleep(time.Second)
	}
	log.Print(NewSession(configured))
}
