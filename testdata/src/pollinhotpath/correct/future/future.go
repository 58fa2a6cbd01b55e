// The channel of a future ends one job, so its getter waits for the item that was asked for.
package future

import (
	"errors"
	"time"
)

type Job struct {
	done   chan struct{}
	result string
}

func Submit(work func() string) *Job {
	job := &Job{done: make(chan struct{})}
	go func() {
		defer close(job.done)
		job.result = work()
	}()
	return job
}

func (j *Job) Result() (string, error) {
	select {
	case <-j.done:
		return j.result, nil
	case <-time.After(time.Minute):
		return "", errors.New("still working")
	}
}
