package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/order"
)

// maxAlike bounds the unsynced reads that are shown at one place. More of them are one mistake in the wiring there.
const maxAlike = 3

// merged turns each crowd of unsynced reads at one place into one finding, whose trace names the others.
func merged(w *order.Graph, findings []Finding) (kept []Finding) {
	crowds := map[check.Position][]Finding{}
	places := make([]check.Position, len(findings))
	for i, f := range findings {
		if f.Check == check.UnsyncedRead {
			places[i] = place(w, &f).Position()
			crowds[places[i]] = append(crowds[places[i]], f)
		}
	}
	for i, f := range findings {
		if crowd := crowds[places[i]]; len(crowd) <= maxAlike {
			kept = append(kept, f)
		} else if crowd[0].key() == f.key() {
			kept = append(kept, f.with(crowd[1:]))
		}
	}
	return kept
}

func (f *Finding) with(others []Finding) Finding {
	all := *f
	all.Message = strings.Replace(f.Message, "; ", fmt.Sprintf(", as can %d more reads that the trace lists; ", len(others)), 1)
	all.Trace, all.Edit = slices.Clone(f.Trace), nil
	for _, other := range others {
		harm, _, _ := strings.Cut(other.Message, ", ")
		all.Trace = append(all.Trace, At(other.At[0], "%s", harm))
	}
	return all
}
