// Package interrupt holds back a signal that would end the process while there are temporary files to remove.
// At all other times such a signal takes effect at once. It imports nothing else from this module.
package interrupt

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// deliveryTime is how long a signal that the process sends itself may take to end it.
const deliveryTime = 5 * time.Second

// interruptedStatus is what a shell reports of a command that Ctrl-C has ended.
const interruptedStatus = 130

// Postpone calls work, with a context that an interrupt ends. The interrupt takes effect once work has returned.
func Postpone(ctx context.Context, work func(context.Context) error) error {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	caught := make(chan os.Signal, 1)
	go func() {
		caught <- <-signals
		cancel()
	}()
	err := work(ctx)
	signal.Stop(signals)
	close(signals)
	if s := <-caught; s != nil {
		return raise(s)
	}
	return err
}

// raise ends the process by the signal, from which a shell knows to stop its script too.
func raise(s os.Signal) error {
	self, err := os.FindProcess(os.Getpid())
	if err != nil {
		return err
	}
	if self.Signal(s) != nil {
		// Windows cannot send it.
		os.Exit(interruptedStatus)
	}
	time.Sleep(deliveryTime)
	return errors.New("interrupted")
}
