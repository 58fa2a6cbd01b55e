package goroutineorder

import (
	"fmt"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/report"
)

// earlyReader reports state that is used before its first assignment.
func earlyReader(use early) (report.Finding, bool) {
	finding := use.finding(check.EarlyReader)
	wrong := fmt.Sprintf("%s can use %s before %s first sets it, and %s; ", use.ReaderName(), use.Object, use.WriterName(), use.harm.Does)
	finding.Message = wrong + readerRemedy(use)
	return finding, true
}

func readerRemedy(use early) string {
	switch launch := use.WriterLaunch(); {
	case use.IsAcross() && use.Write.Scope.IsStartHook():
		return "refuse requests until it is set"
	case use.IsAcross() && launch == nil:
		return "set it in the constructor"
	case launch == nil:
		return "set it before this"
	case use.isMendedAtLaunch():
		return "set it before this launch"
	case use.IsForEvent():
		// An error would drop the event.
		return "add the handler once it is set, or let it just enqueue a key"
	}
	return "set it first, or wait on a channel or a gate.Value"
}

// joinReaders moves all uses of one state to the writer's launch, if that is the line to edit for one of them.
func joinReaders(findings []report.Finding, uses []early) []report.Finding {
	i := slices.IndexFunc(uses, early.isMendedAtLaunch)
	if i < 0 {
		return findings
	}
	first := slices.IndexFunc(findings, func(f report.Finding) bool { return f.Check == check.EarlyReader && f.Cause == uses[i].Edit() })
	for j, f := range findings {
		if first >= 0 && f.Check == check.EarlyReader && uses[j].WriterLaunch() == uses[i].WriterLaunch() {
			wrong, _, _ := strings.Cut(f.Message, "; ")
			findings[j].Cause, findings[j].At, findings[j].Message = findings[first].Cause, findings[first].At, wrong+"; "+readerRemedy(uses[i])
		}
	}
	return findings
}

func (e early) isMendedAtLaunch() bool {
	launch := e.WriterLaunch()
	return launch != nil && e.Edit() == launch.Origin()
}
