package informersync

import (
	"fmt"
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// swallowedWait reports a failed wait, or a "not synced" error, that is turned into a made-up value and a nil error.
func swallowedWait(w *order.Graph, explained map[*world.Informer]bool) []report.Finding {
	var findings []report.Finding
	for _, sync := range slices.Concat(w.Steps(world.TestSync), w.Steps(world.WaitSync)) {
		flow.FollowFailure(sync, flow.Failure(sync), func(c *flow.Consequence) bool {
			finding, found := swallowed(w, sync, c)
			if !found {
				return true
			}
			findings = append(findings, finding)
			explained[sync.Informer] = true
			for _, read := range readsIn(c.Step.Frame) {
				explained[read.Informer] = true
			}
			return false
		})
	}
	return findings
}

func swallowed(w *order.Graph, sync *world.Step, c *flow.Consequence) (report.Finding, bool) {
	if c.Step.Outside() {
		return report.Finding{}, false
	}
	fn, op := c.Step.Func(), c.Step.Op()
	gate := sync.Informer != nil && sync.Informer.Gate
	returnsValue := op.Has(ir.Tuple) && op.Has(ir.Fallible)
	ret := madeUp(c, func(typeName string) bool {
		return returnsValue && typeName == op.Type && fn.Results[0].Class == op.Class && (gate || typeName != "") ||
			typeName != "" && readsIn(c.Step.Frame).Any(func(read *world.Step) bool { return read.Informer.Resource == typeName })
	})
	name, value := fn.ShortName(), "value"
	if op.Type != "" && returnsValue {
		value = ir.ShortName(op.Type)
	} else if ret != nil && fn.Results[0].Type != "" {
		value = ir.ShortName(fn.Results[0].Type)
	}
	if ret != nil && fn.Results[0].Class == ir.Slice {
		value += " list"
	}
	steps := c.Steps()
	slices.Reverse(steps)
	finding := report.Finding{Check: check.SwallowedWait, At: world.Steps{c.Step}, Cause: c.Step, Subject: value}
	for i, step := range steps {
		switch {
		case i == 0 && gate:
			finding.Trace = append(finding.Trace, report.At(step, "the gate is still shut"))
		case i == 0:
			finding.Trace = append(finding.Trace, report.At(step, "the cache has not synced yet"))
		default:
			finding.Trace = append(finding.Trace, report.At(step, "%s gets the failure", step.Func().ShortName()))
		}
	}
	switch {
	case ret != nil:
		finding.Message = fmt.Sprintf("%s turns a failed wait into a made-up %s, so its callers act on data that was never read; "+
			"return the error and let them retry, as gate.Value does", name, value)
		finding.Trace = append(finding.Trace, report.At(ret, "returns a made-up %s as if it were real", value))
	case gate && returnsValue && c.Cause == nil && c.Ignored() && fn.Result(c.Step.Ref, 0) != ir.None && !opened(w, sync):
		finding.Message = fmt.Sprintf("%s drops a shut gate's error and goes on with a zero %s; return the error, or defer the work",
			name, value)
	default:
		return finding, false
	}
	return finding, true
}

// opened reports whether the step always comes after a test of the same gate that is heeded.
func opened(w *order.Graph, step *world.Step) bool {
	waits := step.Informer.Steps.Of(world.TestSync, world.WaitSync).Where(func(other *world.Step) bool {
		return other.Op().Kind == ir.Receive || !flow.ConsequenceOf(other, flow.Failure(other)).Ignored()
	})
	return len(order.Uncovered(w.After(waits).Paths(world.Steps{step}))) == 0
}

func readsIn(frame *world.Frame) world.Steps {
	var reads world.Steps
	frame.Reaches(func(s *world.Step) bool {
		if s.Kind == world.Get || s.Kind == world.List {
			reads = append(reads, s)
		}
		return false
	})
	return reads
}
