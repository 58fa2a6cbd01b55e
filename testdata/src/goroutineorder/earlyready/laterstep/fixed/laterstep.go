// The jobs are started first.
package fixed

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
		f.startJobs(ctx)
		close(f.elected)
	}()
	<-ctx.Done()
}

func (f *Foreman) startJobs(ctx context.Context) {
	for _, job := range f.jobs {
		go job.Run(ctx)
	}
}
