package drivers

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

// relay passes a poll on from package pause, so that an edit there has to travel through two packages' facts.
const relayPackage = `package relay

import "example.com/app/pause"

func Until(done func() bool) { pause.Until(done) }
`

// An edit swaps two texts in a file, whichever of them is there.
type edit struct{ file, one, other string }

var edits = []edit{
	{"pause/pause.go", "for !done()", "if !done()"},
	{"pause/pause.go", "time.Second", "time.Minute"},
	{"pause/pause.go", "pause\n\nimport", "pause\n\n\n// Moved.\nimport"},
	{"pause/pause.go", "bool) {", "bool, _ ...int) {"},
	{"relay/relay.go", "{ pause.Until(done) }", "{ _ = pause.Until }"},
	{"relay/relay.go", "relay\n\nimport", "relay\n\n\nimport"},
	{"pool/pool.go", "return 1", "return 2"},
	{"pool/pool.go", "Until(up)\n", "Until(up) //startuplint:ignore poll-in-getter why\n"},
	{"other/pool.go", "Size()", "Count()"},
	{"other/pool.go", "return 1", "return broken"},
	{".startuplint.yaml", "[none]", "[other]"},
}

func (e edit) apply(t *testing.T, dir string) {
	file := filepath.Join(dir, e.file)
	before := checktest.Read(t, file)
	after := strings.NewReplacer(e.one, e.other, e.other, e.one).Replace(before)
	require.NotEqual(t, before, after, e)
	checktest.Write(t, file, after)
}

func TestCachedRunsAgreeWithUncachedAfterRandomEdits(t *testing.T) {
	p := project{dir: checktest.Module(t, fmt.Sprintf(
		"-- pause/pause.go --\n%s-- relay/relay.go --\n%s-- pool/pool.go --\n%s-- other/pool.go --\n%s-- .startuplint.yaml --\nexclude: [none]\n",
		pausePackage, relayPackage, strings.ReplaceAll(poolPackage, "pause", "relay"), poolPackage))}
	random := rand.New(rand.NewPCG(1, 2))
	outcomes := map[outcome]bool{}
	for step := range 30 {
		e := edits[random.IntN(len(edits))]
		e.apply(t, p.dir)
		want := p.run(t, startuplint(t), "-format=json", "-severity=note", "-cache=off")
		require.Equal(t, want, p.run(t, startuplint(t), "-format=json", "-severity=note"), "step %d, %q", step, e)
		outcomes[want] = true
	}
	assert.Greater(t, len(outcomes), 5, "the edits change the findings")
	assert.Regexp(t, `[1-9]\d* from the cache`, p.run(t, startuplint(t), "-v").stderr)
}

func TestAnEditedHeaderRedoesItsCgoPackage(t *testing.T) {
	p := project{checktest.Module(t, `
-- limits.h --
#define LIMIT 1
-- app.go --
package app
// #include "limits.h"
import "C"
var _ uint8 = C.LIMIT
`), []string{"CGO_ENABLED=1"}}
	assert.Equal(t, outcome{}, p.run(t, startuplint(t)))
	edit{"limits.h", "1", "1000"}.apply(t, p.dir)
	assert.Contains(t, p.run(t, startuplint(t)).stderr, "overflows")
}
