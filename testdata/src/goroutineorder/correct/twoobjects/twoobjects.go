// Two monitors are two things: the one that is reported has been probed.
package twoobjects

import "goroutineorder/health"

func Run(sink health.Sink) {
	primary, spare := health.NewMonitor(sink), health.NewMonitor(sink)
	primary.Probe()
	go spare.Probe()
	go primary.Report()
}
