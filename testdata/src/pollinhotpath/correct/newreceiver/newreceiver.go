// A getter's receiver is made anew in each turn of the caller's loop, so each wait is for another item.
package newreceiver

import (
	"log"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type parcel struct {
	id      string
	arrived func(string) bool
}

func track(id string, arrived func(string) bool) *parcel { return &parcel{id: id, arrived: arrived} }

func (p *parcel) status() string {
	if wait.Poll(time.Second, time.Minute, func() (bool, error) { return p.arrived(p.id), nil }) != nil {
		return "lost"
	}
	return "delivered"
}

func Report(ids []string, arrived func(string) bool) {
	for _, id := range ids {
		p := track(id, arrived)
		log.Print(id, p.status())
	}
}
