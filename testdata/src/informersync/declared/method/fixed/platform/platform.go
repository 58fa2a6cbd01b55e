// Package platform waits in a way that its source does not show.
package platform

import "time"

type Host struct{}

func (*Host) Settle() { time.Sleep(time.Second) }
