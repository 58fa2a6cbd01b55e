package agenttest

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
)

// answersWhen returns a healthy runtime that does not answer until the channel closes.
func answersWhen(awake <-chan struct{}) probeFunc {
	return func(ctx context.Context) error {
		select {
		case <-awake:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// The agent restarts, and its reporter is ready to run before the first probe returns.
func TestEarlyReporter(t *testing.T) {
	for name, test := range map[string]struct {
		program      program
		letReport    func(*agent) // holds the probe back until the reporter has had its turn
		wantNotReady int
	}{
		"broken": {broken, func(a *agent) { a.firstStatus() }, trials},
		// A reporter that waits shows nothing to wait for. In a bubble, a sleep
		// ends only after every other goroutine has blocked.
		"fixed": {fixed, func(*agent) { time.Sleep(period) }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			onEachServer(t, func(t *testing.T, s *server) {
				nodeName := s.addNode("a")
				notReady := 0
				for range trials {
					a := s.newAgent(nodeName)
					awake := make(chan struct{})
					a.config.Runtime = answersWhen(awake)
					a.start(test.program)
					test.letReport(a)
					close(awake)
					a.awaitStatus(corev1.ConditionTrue)
					a.stop()
					if publishedNotReady(a) {
						notReady++
					}
				}
				require.Equal(t, test.wantNotReady, notReady, "restarts that published a healthy node as not ready")
			})
		})
	}
}

func publishedNotReady(a *agent) bool {
	for _, status := range a.statuses() {
		if status.Status != corev1.ConditionTrue {
			return true
		}
	}
	return false
}

func TestFixedAgentReportsAHungRuntimeWithinTheBudget(t *testing.T) {
	onEachServer(t, func(t *testing.T, s *server) {
		a := s.newAgent(s.addNode("a"))
		awake := make(chan struct{})
		a.config.Runtime, a.config.Budget = answersWhen(awake), shortBudget
		start := time.Now()
		a.start(fixed)

		status := a.firstStatus()
		s.requireAtMost(shortBudget+pollStep, start)
		require.Equal(t, corev1.ConditionFalse, status.Status)
		require.Equal(t, "runtime: not ready: the first probe has not returned (budget of 300ms spent)", status.Message)

		close(awake)
		a.awaitStatus(corev1.ConditionTrue)
	})
}

func TestFixedAgentReportsARuntimeThatGoesWrongLater(t *testing.T) {
	for cause, fault := range map[string]probeFunc{
		"out of disk":      func(context.Context) error { return errors.New("out of disk") },
		"has not answered": answersWhen(nil),
	} {
		t.Run(cause, func(t *testing.T) {
			onEachServer(t, func(t *testing.T, s *server) {
				a := s.newAgent(s.addNode("a"))
				var faulty atomic.Bool
				a.config.Budget = time.Second
				a.config.Runtime = probeFunc(func(ctx context.Context) error {
					if faulty.Load() {
						return fault(ctx)
					}
					return nil
				})
				a.start(fixed)
				a.awaitStatus(corev1.ConditionTrue)
				faulty.Store(true)
				require.Contains(t, a.awaitStatus(corev1.ConditionFalse).Message, cause)
			})
		})
	}
}
