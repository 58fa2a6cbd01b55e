// Package barrier is a library that holds start-up back until some conditions are met.
package barrier

import "context"

type Barrier struct{ Conditions []func() bool }

func (b Barrier) Passed(context.Context) (bool, error) {
	for _, met := range b.Conditions {
		if !met() {
			return false, nil
		}
	}
	return true, nil
}
