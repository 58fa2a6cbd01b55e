// The recovery is joined before the notification.
package fixed

import (
	"log"
	"os"
	"sync"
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
	var recovery sync.WaitGroup
	recovery.Go(d.recoverState)
	recovery.Wait()
	if _, err := daemon.SdNotify(false, daemon.SdNotifyReady); err != nil {
		return err
	}
	<-stop
	return nil
}
