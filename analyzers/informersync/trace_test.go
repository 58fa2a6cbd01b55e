package informersync_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/check"
)

// A landmark is a step that a trace must pass: a piece of its source line, and a word of its note.
type landmark struct{ source, note string }

// traces lists landmarks from cause to effect. Other steps may lie between them, but none after the last.
var traces = map[string][]landmark{
	"unsyncedread/leftout/broken": {
		{"plots.Lister()", "Plot"},
		{"factory.Start(", "starts"},
		{"cache.WaitForCacheSync(", "leaves it out"},
		{"go wait.Until(i.water", "water"},
		{"i.plots.List(", "reads"},
	},
	"unsyncedread/handlerreadsother/broken": {
		{"plots.Lister()", "Plot"},
		{"trees.AddEventHandler(", "replant"},
		{"p.plotOf(", "plotOf"},
		{"p.plots.Get(", "reads"},
	},
	"wiring/threepackages/broken": {
		{"Secrets().Lister()", "Secret"},
		{"factory.Start(", "starts"},
		{"checkout.Charge(", "Charge"},
		{"tokens.Token(", "Token"},
		{`.Get(name)`, "reads"},
	},
	"emptycache/pinned/broken": {
		{"plots.Lister()", "before the object exists"},
		{"k.plots.Get(", "miss"},
		{"return &orchard.Plot{", "made-up"},
	},
	"swallowedwait/notsynced/broken": {
		{"k.synced()", ""},
		{"return starterPlot(", "made-up"},
	},
	"neverstarted/late/broken": {
		{"factory.Start(", "Start"},
		{"secrets.Lister()", "Secret"},
		{"lister.List(", "empty"},
	},
}

func assertTraces(t *testing.T, found findings) {
	for program, landmarks := range traces {
		t.Run(program, func(t *testing.T) {
			require.Len(t, found[program], 1)
			trace := found[program][0].Trace
			rest := trace
			for _, want := range landmarks {
				i := slices.IndexFunc(rest, func(step check.Step) bool {
					return strings.Contains(lines(t, step.File)[step.Line-1], want.source) && strings.Contains(step.Note, want.note)
				})
				require.NotEqual(t, -1, i, "%q is missing or out of order in %v", want, trace)
				rest = rest[i+1:]
			}
			assert.Empty(t, rest, "the trace ends at the effect")
		})
	}
}
