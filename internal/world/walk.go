package world

import (
	"slices"

	"github.com/startuplint/startuplint/internal/ir"
)

// A walk is the scratch space of one search. Most searches are short and a few cover the program, so a fresh set for each
// would cost more than the search.
type walk struct {
	// entered holds, by a frame's serial, the last round that has entered it.
	entered []uint32
	round   uint32
	queue   []*Frame
}

// serialNumber numbers the frames densely. Unlike Number, it also covers those that Index has left out.
func (f *Frame) serialNumber() int {
	if f.serial == 0 {
		f.World.serials++
		f.serial = f.World.serials
	}
	return f.serial
}

// beginWalk takes scratch space that no search further up the stack is using.
func (w *World) beginWalk() *walk {
	last := len(w.idleWalks) - 1
	if last < 0 {
		return &walk{round: 1}
	}
	k := w.idleWalks[last]
	w.idleWalks, k.queue = w.idleWalks[:last], k.queue[:0]
	k.round++
	return k
}

func (w *World) endWalk(k *walk) { w.idleWalks = append(w.idleWalks, k) }

func (k *walk) enter(f *Frame) {
	serial := f.serialNumber()
	if serial >= len(k.entered) {
		k.entered = append(k.entered, make([]uint32, f.World.serials+1-len(k.entered))...)
	}
	if k.entered[serial] != k.round {
		k.entered[serial], k.queue = k.round, append(k.queue, f)
	}
}

// Below visits, once each, the steps of the frames and of their callees. It enters a callee only where visit returns true.
func Below(visit func(*Step) bool, frames ...*Frame) {
	findBelow(frames, visit, func(*Step) bool { return false })
}

// findBelow reports whether a step satisfies the test, in the frames or in the callees of the steps that pass through.
func findBelow(frames []*Frame, through, test func(*Step) bool) bool {
	if len(frames) == 0 {
		return false
	}
	w := frames[0].World
	k := w.beginWalk()
	defer w.endWalk(k)
	for _, frame := range frames {
		k.enter(frame)
	}
	for i := 0; i < len(k.queue); i++ {
		for _, step := range k.queue[i].Steps {
			if test(step) {
				return true
			}
			if through(step) && step.Callee != nil {
				k.enter(step.Callee)
			}
		}
	}
	return false
}

// Above returns the frames from which one of the steps can be reached, along the callers that pass through.
func Above(steps Steps, through func(*Step) bool) map[*Frame]bool {
	frames := map[*Frame]bool{}
	for work := slices.Clone(steps); len(work) > 0; work = work[1:] {
		if frame := work[0].Frame; !frames[frame] {
			frames[frame] = true
			for _, caller := range frame.Callers {
				if through(caller) {
					work = append(work, caller)
				}
			}
		}
	}
	return frames
}

// A Region is a set of frames that may be most of the program.
type Region []bool

// Has reports whether the frame is in the region.
func (r Region) Has(f *Frame) bool { return f.serial < len(r) && r[f.serial] }

// FramesBelow returns the frames with steps that the roots lead to, along the steps that pass through.
func (w *World) FramesBelow(roots []*Frame, through func(*Step) bool) Region {
	region := make(Region, w.serials+1)
	Below(func(s *Step) bool {
		if s.Frame.indexed {
			region[s.Frame.serial] = true
		}
		return through(s)
	}, roots...)
	return region
}

// IsCall passes through the calls that stay on one goroutine.
func IsCall(step *Step) bool { return step.Kind == Call }

// InScope passes through calls and launches.
func InScope(step *Step) bool { return step.Kind != Offer }

// Anywhere passes through every edge.
func Anywhere(*Step) bool { return true }

// Reaches reports whether the step is, or synchronously calls, one that satisfies the test.
func (s *Step) Reaches(test func(*Step) bool) bool {
	return test(s) || s.Kind == Call && s.Callee.Reaches(test)
}

// Reaches reports whether the frame takes, on its own goroutine, a step that satisfies the test.
func (f *Frame) Reaches(test func(*Step) bool) bool { return findBelow([]*Frame{f}, IsCall, test) }

// Runs reports whether the frame leads to a function, on any goroutine.
func (f *Frame) Runs(fn *ir.Func) bool {
	w := f.World
	if w.leadingTo[fn] == nil {
		var calls Steps
		for _, frame := range w.FramesOf(fn) {
			calls = append(calls, frame.Callers...)
		}
		w.leadingTo[fn] = Above(calls, Anywhere)
	}
	return w.leadingTo[fn][f]
}

// Signals reports whether the frame signals an object on its own goroutine.
func (f *Frame) Signals(object *Object) bool {
	if object.signallers == nil {
		object.signallers = Above(object.Steps.Of(Signal), IsCall)
	}
	return object.signallers[f]
}

// FramesOf returns the frames of a function.
func (w *World) FramesOf(fn *ir.Func) []*Frame {
	if w.framesOf == nil {
		w.framesOf = map[*ir.Func][]*Frame{}
		for _, frame := range w.Frames {
			w.framesOf[frame.Func] = append(w.framesOf[frame.Func], frame)
		}
	}
	return w.framesOf[fn]
}
