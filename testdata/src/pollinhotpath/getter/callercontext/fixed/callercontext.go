// The wait ends only with the caller's context.
package fixed

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Atlas struct {
	indexed func() bool
	region  string
}

func (a *Atlas) Region(ctx context.Context) (string, error) {
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) { return a.indexed(), nil })
	return a.region, err
}
