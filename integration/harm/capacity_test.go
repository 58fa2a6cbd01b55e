package harm

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/cache"
)

// A planner says how many slots are free, from a count that its handler keeps.
type planner struct {
	slots          int32
	used           atomic.Int32
	jobs           *resource
	waitForHandler bool // the remedy
}

func (p *planner) onAdd(any) { p.used.Add(1) }

func (p *planner) serve(ctx context.Context, handler cache.ResourceEventHandlerRegistration, answers chan<- int32) {
	p.jobs.factory.WaitForCacheSync(ctx.Done())
	if p.waitForHandler && !cache.WaitForCacheSync(ctx.Done(), handler.HasSynced) {
		return
	}
	answers <- p.slots - p.used.Load()
}

// handler-not-synced. The shape occurs in Karmada's scheduler estimator, where
// (*AccurateSchedulerEstimatorServer).Start serves estimates from a cache that
// the handlers of addAllEventHandlers fill.
//
//  1. Three jobs fill all three slots. The informer stores them, and has synced.
//  2. The handler has counted one job, and is behind with the others.
//  3. The factory's wait returns, and the server answers its first request.
//  4. It offers two slots that are taken.
//
// The remedy is to wait for the HasSynced of the handler's registration.
func TestAFullClusterIsReportedToHaveRoom(t *testing.T) {
	compare(t, 2, 0, func(t *testing.T, remedied bool) int32 {
		jobs := newResource(t)
		for _, name := range []string{"a", "b", "c"} {
			jobs.create(name, nil)
		}
		p := &planner{slots: 3, jobs: jobs, waitForHandler: remedied}
		catchUp := make(chan struct{})
		handler, err := jobs.Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(job any) {
			p.onAdd(job)
			<-catchUp
		}})
		require.NoError(t, err)
		jobs.start()
		advance(time.Second)

		answers := make(chan int32, 1)
		go p.serve(t.Context(), handler, answers)
		advance(time.Second)
		close(catchUp)
		advance(time.Second)

		require.Len(t, answers, 1)
		return <-answers
	})
}
