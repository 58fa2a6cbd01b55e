// A channel that callers wait on is closed just before, not after, the jobs are started.
package wrong

import "context"

type Job interface{ Run(context.Context) }

type Foreman struct {
	jobs    []Job
	elected chan struct{}
}

func NewForeman(jobs []Job) *Foreman { return &Foreman{jobs: jobs, elected: make(chan struct{})} }

func (f *Foreman) Elected() <-chan struct{} { return f.elected }

func (f *Foreman) Lead(ctx context.Context) {
	go func() {
		close(f.elected) // want `elected.*startJobs.*\(early-ready\)`
		f.startJobs(ctx)
	}()
	<-ctx.Done()
}

func (f *Foreman) startJobs(ctx context.Context) {
	for _, job := range f.jobs {
		go job.Run(ctx)
	}
}
