package harm

import (
	"github.com/startuplint/startuplint/internal/states"
	"github.com/startuplint/startuplint/internal/world"
)

// OfUnboundPort returns what a client gets that acts on an announcement before the port is bound. A balancer asks only
// now and then, so it takes slow work in between to fool one, and a sibling has had a head start with its own.
func OfUnboundPort(a *states.Announcement, port states.Overlap) Harm {
	end := Harm{Level: Lasts, Does: "refuse the first connections", At: port.Write.Step}
	if a.Audience == states.Balancer && (port.WriterLaunch() != nil || !port.IsWriterSlow()) {
		return end.AtMost(Heals)
	}
	return end
}

// OfUnfinishedStep returns the harm of an announcement before a start-up step whose results cannot be followed.
func OfUnfinishedStep(work *world.Step) Harm {
	return Harm{Level: Heals, Does: "be asked for work too soon", At: work}
}
