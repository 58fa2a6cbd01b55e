package host

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// A Job is work that is offered to the node.
type Job struct {
	// Needs are the labels that the node must have. Local work has none.
	Needs labels.Set
	// Answer takes the agent's verdict.
	Answer func(Verdict)
}

// A Verdict is an agent's answer to a job.
type Verdict string

const (
	Admitted Verdict = "admitted"
	Rejected Verdict = "rejected" // for good
	Deferred Verdict = "deferred" // to be offered again
)

// VerdictOn judges the job by the labels of node.
func (j Job) VerdictOn(node *corev1.Node) Verdict {
	if j.Needs.AsSelector().Matches(labels.Set(node.Labels)) {
		return Admitted
	}
	return Rejected
}

// AnswerJobs gives each job the verdict of admit, one at a time, until ctx ends.
func (c Config) AnswerJobs(ctx context.Context, admit func(context.Context, Job) Verdict) {
	for {
		select {
		case job := <-c.Jobs:
			job.Answer(admit(ctx, job))
		case <-ctx.Done():
			return
		}
	}
}
