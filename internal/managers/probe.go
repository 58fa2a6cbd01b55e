package managers

import (
	"slices"

	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// Admits tells whether the manager's ready checks can all pass, and so let requests in, before a thing is ready.
func (m *Manager) Admits(thing *order.Readiness) order.Judgement {
	best := order.Because(order.Early, "no ready check waits for it")
	for _, check := range m.TasksFor(world.ReadyCheck) {
		if why := m.passes(check, thing); why.Verdict < best.Verdict {
			best = why
		}
	}
	return best
}

func (m *Manager) passes(check *world.Task, thing *order.Readiness) order.Judgement {
	runs := m.RunsOf(check)
	unclear := len(runs) == 0 && !isLibraryCheck(check, isPing) && !isLibraryCheck(check, testsWebhookServer)
	for _, run := range runs {
		why := thing.Succeeds(run.Callee)
		if why.Verdict == order.Ordered {
			return order.Because(order.Ordered, "a ready check keeps requests away until then", append(slices.Clip(why.Steps), check.Added)...)
		}
		unclear = unclear || canFail(run.Callee.Func) && (why.Verdict == order.Unknown || looksFurther(run))
	}
	if unclear {
		return order.Because(order.Unknown, "a ready check may keep requests away until then", check.Added)
	}
	return order.Because(order.Early, "no ready check waits for it", check.Added)
}

// looksFurther reports whether a check looks at anything but caches and flags.
func looksFurther(run *world.Step) bool {
	return run.Callee.Reaches(func(step *world.Step) bool {
		isState := step.Kind == world.Read && step.Object.Written && step.Op().Class != ir.Bool
		return isState || step.Kind == world.Await || step.Kind == world.Unseen || step.Kind == world.Publish
	})
}

func canFail(check *ir.Func) bool {
	return len(check.Results) == 0 || slices.ContainsFunc(check.Returns(), func(ret ir.Ref) bool {
		return check.Truth(check.Ops[ret].Args[0]) != ir.IsZero
	})
}

func isLibraryCheck(check *world.Task, is func(flow.Term) bool) bool {
	origins, complete := flow.TermAt(check.Added).Operand(-1).Origins()
	return complete && !slices.ContainsFunc(origins, func(origin flow.Term) bool { return !is(origin) })
}

func isPing(check flow.Term) bool {
	variable := check.Operand(0)
	return check.Op().Kind == ir.Load && variable.Ref != ir.None && variable.Op().Name == known.PingCheck
}

func testsWebhookServer(check flow.Term) bool { return known.TestsWebhookServer(check.Op().Name) }

// Ignores reports whether the manager's ready checks can all pass before a webhook is registered. One that asks the
// webhook server is taken to stand for its webhooks.
func (m *Manager) Ignores(registration *world.Step) bool {
	asksServer := func(check *world.Task) bool { return isLibraryCheck(check, testsWebhookServer) }
	if slices.ContainsFunc(m.TasksFor(world.ReadyCheck), asksServer) {
		return false
	}
	return m.Admits(m.Graph.Behind(registration)).Verdict == order.Early
}

// LateWebhooks returns the paths on which a webhook is registered that the manager's start does not wait for.
func (m *Manager) LateWebhooks() (late []*world.Path) {
	var added world.Steps
	for _, webhook := range m.TasksFor(world.Webhook) {
		added = append(added, webhook.Added)
	}
	for _, path := range m.Graph.Paths(added) {
		start := m.startFor(path)
		if start == nil || path.Launch == nil || aheadOf(path, start) != nil {
			continue
		}
		if m.Graph.Behind(path.Step).Along(start).Verdict == order.Early {
			late = append(late, path)
		}
	}
	return late
}
