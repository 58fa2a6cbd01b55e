// The getter sets a timeout of its own.
package wrong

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
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) { return a.indexed(), nil }) // want `Region.*up to 15s.*\(poll-in-getter\)`
	return a.region, err
}
