package pollinhotpath

import (
	"slices"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/polls"
	"github.com/startuplint/startuplint/internal/report"
	"github.com/startuplint/startuplint/internal/world"
)

// finding starts a finding on the stall's line to edit, with the calls from the stalled function down as its trace.
func finding(id check.ID, s polls.Stall, ends harm.Harm, first report.Note) report.Finding {
	f := report.Finding{
		Check: id, At: s.Lines(), Cause: s.Use.Step, Subject: s.Func().ShortName(), Harm: ends,
		Trace: slices.Concat([]report.Note{first}, report.Route(s.Top.Steps()), []report.Note{report.At(s.Step, s.Verb())}),
	}
	if s.Shares {
		f.At, f.Formerly = s.Top.Upward(), f.At
	}
	return f
}

// waits says that the function of a step waits, and names the function with the wait in it, if that is another.
func waits(step *world.Step, w *polls.Wait) string {
	clause := step.Func().ShortName() + " " + w.Verb()
	if w.Func().Name == step.Func().Name {
		return clause
	}
	return clause + " in " + w.Func().ShortName()
}
