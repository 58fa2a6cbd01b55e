package world

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

var stepNames = [stepKinds]string{
	Call: "call", Launch: "launch", Offer: "offer", Unseen: "unseen", Create: "create", Register: "register", Start: "start",
	TestSync: "test-sync", WaitSync: "wait-sync", AddHandler: "add-handler", Get: "get", List: "list", Fill: "fill", ClientRead: "client-read",
	AddIndex: "add-index", AddTask: "add-task", Read: "read", Write: "write", Signal: "signal", Await: "await", Lock: "lock",
	Unlock: "unlock", Enqueue: "enqueue", Dequeue: "dequeue", Sleep: "sleep", Poll: "poll", Publish: "publish",
	Announce: "announce", Serve: "serve",
}

func (k StepKind) String() string { return stepNames[k] }

var viaNames = map[Via]string{
	Direct: "direct", Callback: "callback", Condition: "condition", Repeated: "repeated", Once: "once", Reconcile: "reconcile",
	Request: "request", Event: "event", Scrape: "scrape", Notice: "notice", Interrupt: "interrupt",
}

func (v Via) String() string { return viaNames[v] }

// String spells a step as its place, its kind and what it acts on. Frames, informers and factories go by their number.
func (s *Step) String() string {
	w, at := s.Frame.World, s.Position()
	words := []string{fmt.Sprintf("%s:%d", filepath.Base(at.File), at.Line), s.Kind.String()}
	if s.Via != Direct {
		words = append(words, "via "+s.Via.String())
	}
	if s.Kind == Unseen && s.Op().Name != "" {
		words = append(words, path.Base(s.Op().Name))
	}
	if s.Callee != nil {
		words = append(words, s.Callee.heading())
	}
	if s.Object != nil {
		words = append(words, s.Object.String())
	}
	if s.Informer != nil {
		words = append(words, w.informerHeading(s.Informer))
	}
	if s.Factory != nil {
		words = append(words, w.factoryHeading(s.Factory))
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

func (f *Frame) heading() string { return fmt.Sprintf("#%d %s", f.number, path.Base(f.Func.ID)) }

func (w *World) informerHeading(i *Informer) string {
	return strings.TrimSpace(fmt.Sprintf("informer %d %s", slices.Index(w.Informers, i), i.Name))
}

func (w *World) factoryHeading(f *Factory) string {
	return fmt.Sprintf("factory %d", slices.Index(w.Factories, f))
}

// String lists a frame's steps, one on each line.
func (f *Frame) String() string {
	var text strings.Builder
	text.WriteString(f.heading())
	if f.IsScope {
		text.WriteString(" (scope)")
	}
	for _, caller := range f.Callers {
		fmt.Fprintf(&text, " <#%d", caller.Frame.number)
	}
	text.WriteByte('\n')
	for _, step := range f.Steps {
		fmt.Fprintf(&text, "\t%s\n", step)
	}
	return text.String()
}

// Caches lists the factories and informers, each with its marks and its steps.
func (w *World) Caches() string {
	var text strings.Builder
	for _, f := range w.Factories {
		text.WriteString(w.factoryHeading(f))
		writeMarks(&text, map[string]bool{
			"given": f.Given, "escaped": f.Escaped, "running": f.EscapedRunning, "exposed": f.Exposed, "lost": f.Lost, "managed": f.Managed,
		})
		writeHistory(&text, f.EscapedAt, f.Gap, f.Steps)
	}
	for _, i := range w.Informers {
		text.WriteString(w.informerHeading(i))
		if i.Factory != nil {
			text.WriteString(" of " + w.factoryHeading(i.Factory))
		}
		writeMarks(&text, map[string]bool{"given": i.Given, "escaped": i.Escaped, "exposed": i.Exposed, "vague": i.Vague, "manual": i.Manual})
		writeHistory(&text, i.EscapedAt, i.Gap, i.Steps)
	}
	return text.String()
}

func writeMarks(text *strings.Builder, marks map[string]bool) {
	var set []string
	for mark, isSet := range marks {
		if isSet {
			set = append(set, mark)
		}
	}
	slices.Sort(set)
	fmt.Fprintf(text, " %s\n", set)
}

func writeHistory(text *strings.Builder, escapedAt *Step, gap *Gap, steps Steps) {
	if escapedAt != nil {
		fmt.Fprintf(text, "\tescapes at %s\n", escapedAt)
	}
	if gap != nil {
		fmt.Fprintf(text, "\tgap at %s: %s\n", gap.At, gap.Reason)
	}
	for _, step := range steps {
		fmt.Fprintf(text, "\t%s in %s\n", step, step.Frame.heading())
	}
}

// String lists the caches, and then every frame.
func (w *World) String() string {
	var text strings.Builder
	text.WriteString(w.Caches())
	for _, frame := range w.Frames {
		text.WriteString(frame.String())
	}
	return text.String()
}
