// The supervisor is told that the service is ready while a goroutine is still recovering its state.
package wrong

import (
	"log"
	"os"
	"sync/atomic"

	"github.com/coreos/go-systemd/v22/daemon"
)

type Depot struct {
	parcels     atomic.Pointer[[]byte]
	initialized atomic.Bool
}

func (d *Depot) Initialized() bool { return d.initialized.Load() }

func (d *Depot) recoverState() {
	parcels, err := os.ReadFile("parcels")
	if err != nil {
		log.Fatal(err)
	}
	d.parcels.Store(&parcels)
	d.initialized.Store(true)
}

func Run(stop <-chan struct{}) error {
	d := &Depot{}
	go d.recoverState()
	if _, err := daemon.SdNotify(false, daemon.SdNotifyReady); err != nil { // want `SdNotify.*recoverState.*\(early-ready\)`
		return err
	}
	<-stop
	return nil
}
