// A getter lies above a loop that runs a command again while its error reads as transient.
package transienterror

import (
	"os/exec"
	"strings"
	"time"
)

type Disk struct{ device string }

func (d *Disk) Label() (string, error) {
	out, err := d.query()
	return strings.TrimSpace(string(out)), err
}

func (d *Disk) query() (out []byte, err error) {
	for i := 0; i < 5; i++ {
		out, err = exec.Command("blkid", d.device).Output()
		if err == nil || !strings.Contains(err.Error(), "device is busy") {
			break
		}
		time.Sleep(time.Second)
	}
	return out, err
}
