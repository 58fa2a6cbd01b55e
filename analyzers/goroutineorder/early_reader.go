package goroutineorder

import (
	"fmt"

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
	case use.IsAcross() && launch == nil:
		return "set it in the constructor"
	case launch == nil:
		return "set it before this"
	case use.Edit() == launch.Origin():
		return "set it before this launch"
	case use.IsForEvent():
		// An error would drop the event.
		return "add the handler once it is set, or let it just enqueue a key"
	}
	return "set it first, or wait on a channel or a gate.Value"
}
