// Package host holds what the example node agents have in common: their
// settings, their jobs and their requests to the API server. It has no
// start-up logic, so none of the bugs. It may import client-go, but no agent.
package host

import (
	"context"
	"time"

	"k8s.io/client-go/kubernetes"
)

// Config is all that an agent is given.
type Config struct {
	NodeName string
	Client   kubernetes.Interface
	Runtime  Runtime
	Jobs     <-chan Job

	Period time.Duration // between probes, and between status reports
	Budget time.Duration // how long to wait for something that is not ready
}

// A Runtime is the program that runs an agent's jobs.
type Runtime interface {
	// Probe returns nil if the runtime is healthy. It may hang.
	Probe(ctx context.Context) error
}
