package world

import "slices"

// UpwardFrom is Upward without the steps below one of the path's own.
func (p *Path) UpwardFrom(step *Step) Steps {
	for p.Up != nil && p.Step != step {
		p = p.Up
	}
	return p.Upward()
}

// Reversed returns the steps in the opposite order.
func (steps Steps) Reversed() Steps {
	reversed := slices.Clone(steps)
	slices.Reverse(reversed)
	return reversed
}

// IsRequest reports whether the path runs for an HTTP or gRPC request.
func (p *Path) IsRequest() bool { return p.Has(func(step *Step) bool { return step.Via == Request }) }
