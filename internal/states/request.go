package states

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// isRequest reports whether a path runs for a request.
func isRequest(path *world.Path) bool {
	return path.Has(servesRequest) || path.Scope.Callers.Any(servesRequest)
}

func servesRequest(step *world.Step) bool { return step.Via == world.Request }

// IsProbed reports whether the reader answers a readiness probe.
func (o Overlap) IsProbed() bool {
	return o.Read.Has((*world.Step).CallsProbe) || o.Read.Scope.Callers.Any((*world.Step).CallsProbe)
}

// probesOf returns the launches and offers of the readiness probes that take one of the steps.
func probesOf(steps world.Steps) (probes world.Steps) {
	for frame := range world.Above(steps, world.IsCall) {
		probes = append(probes, frame.Callers.Where((*world.Step).CallsProbe)...)
	}
	slices.SortStableFunc(probes, func(a, b *world.Step) int { return a.Callee.Number() - b.Callee.Number() })
	return probes
}

// probed finds a read for a request, which a readiness probe keeps away until the variable is set.
func (r *Race) probed() (order.Judgement, bool) {
	if !isRequest(r.Read) || r.IsProbed() || r.Trusts != nil || r.First != ir.IsZero {
		return order.Judgement{}, false
	}
	if r.probes == nil {
		r.probes = new(probesOf(r.Reads))
	}
	probe := r.probes.First()
	for _, a := range r.Announcements {
		if probe == nil && a.Audience == Balancer && r.readiness().Of(a.At).Verdict != order.Early {
			probe = a.At
		}
	}
	return order.Because(order.Ordered, "a readiness probe keeps requests away until it is set", probe), probe != nil
}

// addressUntold finds a read for a request to a port that the kernel has picked, which no client knows until it is told.
func (r *Race) addressUntold() (order.Judgement, bool) {
	if !isRequest(r.Read) || r.WriterLaunch() != nil {
		return order.Judgement{}, false
	}
	for _, step := range r.Read.Steps() {
		for _, bind := range step.Frame.Steps {
			if !bind.Outside() && bind.Ref <= step.Ref && picksPort(bind) {
				return order.Because(order.Unknown, "the kernel picks the port, and clients may learn it only once the variable is set", bind), true
			}
		}
	}
	return order.Judgement{}, false
}

func picksPort(step *world.Step) bool {
	op := step.Op()
	return known.PicksPort(op.Name) || known.Binds(op.Name) && slices.ContainsFunc(op.Args, func(arg ir.Ref) bool {
		address, _ := step.Func().Text(arg)
		return known.IsAnyPort(address) || lacksPort(step.Func(), arg)
	})
}

// lacksPort reports whether a value is a new address whose port is left at zero.
func lacksPort(fn *ir.Func, address ir.Ref) bool {
	if address == ir.None || fn.Ops[address].Kind != ir.Alloc || !known.HasPort(fn.Ops[address].Type) {
		return false
	}
	return !slices.ContainsFunc(fn.StoresTo(address), func(store ir.Ref) bool {
		args := fn.Ops[store].Args
		return fn.Ops[args[0]].Name == known.PortField && fn.Truth(args[1]) != ir.IsZero
	})
}

// IsForRequest reports whether the reader runs for a request.
func (o Overlap) IsForRequest() bool { return isRequest(o.Read) }

// IsScrapedUnseen reports whether the reader is a metric, and no server in sight can be up by the time of the write.
func (r *Race) IsScrapedUnseen() bool {
	if r.WriterLaunch() != nil || !r.ReadSteps().Any(func(s *world.Step) bool { return s.Via == world.Scrape }) {
		return false
	}
	return !r.Write.Has(r.Graph.AfterLaunching(r.Graph.Steps(world.Serve)).Covers)
}

// IsForEvent reports whether the reader is the handler of an informer or a subscription.
func (o Overlap) IsForEvent() bool {
	return o.Read.Has(func(s *world.Step) bool { return s.Via == world.Event || s.Via == world.Notice })
}

// IsForStatusPage reports whether the reader only shows how the process is doing, which whoever looks expects to change.
func (o Overlap) IsForStatusPage() bool {
	return o.Read.Local().Any(func(s *world.Step) bool { return known.SaysStatus(s.Func().ShortName()) })
}

// HoldsListener reports whether the writer stores what a bind has just given it, which takes no time.
func (o Overlap) HoldsListener() (holds bool) {
	write := o.Write.Step
	write.Func().Sources([]ir.Ref{write.Operand()}, func(ref ir.Ref) bool {
		holds = holds || known.Binds(write.Func().Ops[ref].Name)
		return !holds
	})
	return holds
}
