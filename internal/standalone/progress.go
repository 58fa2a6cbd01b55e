package standalone

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// quietStart keeps a short run from showing any progress.
	quietStart     = time.Second
	redrawInterval = 200 * time.Millisecond
	clearLine      = "\r\x1b[K"
)

// A progress is one line on a terminal that counts packages.
type progress struct {
	done, total atomic.Int64
	// stop erases the line. It may be called more than once.
	stop func()
}

func showProgress(out Stream) *progress {
	p := &progress{stop: func() {}}
	if !out.Terminal {
		return p
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := quietStart; ; wait = redrawInterval {
			select {
			case <-time.After(wait):
				fmt.Fprint(out, clearLine, "startuplint: ", p)
			case <-stopped:
				if wait != quietStart {
					fmt.Fprint(out, clearLine)
				}
				return
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
	return p
}

func (p *progress) expect(packages int) { p.total.Store(int64(packages)) }

func (p *progress) advance() { p.done.Add(1) }

func (p *progress) String() string {
	if p.total.Load() == 0 {
		return "listing packages and downloading any missing modules"
	}
	return fmt.Sprintf("%d of %d packages", p.done.Load(), p.total.Load())
}
