// What follows an announcement may be the service's ordinary work, and a watchdog's ping announces nothing.
package workafterready

import (
	"log"
	"os"
	"time"

	"github.com/coreos/go-systemd/v22/daemon"
	"k8s.io/apimachinery/pkg/util/wait"
)

func loadSettings() { log.Print(os.Getenv("SETTINGS")) }

func Run(jobs <-chan func()) {
	daemon.SdNotify(false, daemon.SdNotifyWatchdog)
	loadSettings()
	go wait.Forever(loadSettings, time.Minute)
	daemon.SdNotify(false, daemon.SdNotifyReady)
	for job := range jobs {
		job()
	}
}
