package standalone

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/checktest"
)

func TestSeverity(t *testing.T) {
	dir := checktest.Module(t, `
-- a.go --
package a
func A() { println("empty-wait", "bad") }
func B() { println("early-ready", "mild", "note") }
func C() { println("cache-lag", "opt-in", "note") }
`)
	const (
		bad    = "a.go:2:12: about bad (empty-wait)\n"
		mild   = "a.go:3:12: about mild (early-ready)\n"
		optIn  = "a.go:4:12: about opt-in (cache-lag)\n"
		hidden = "startuplint: 1 note is hidden; -severity=note shows notes\n"
	)
	for args, want := range map[string]outcome{
		"":                                   {Findings, bad, hidden},
		"-disable=empty-wait":                {Clean, "", hidden},
		"-severity=note":                     {Findings, bad + mild, ""},
		"-severity=note -disable=empty-wait": {Findings, mild, ""},
		"-enable=early-ready":                {Findings, bad + mild, ""},
		"-enable=goroutineorder":             {Findings, bad + mild, ""},
		"-enable=cache-lag":                  {Findings, bad + optIn, hidden},
		"-severity=warning":                  {Failed, "", "startuplint: unknown severity \"warning\"; write error or note\n"},
	} {
		assert.Equal(t, want, runIn(t, dir, strings.Fields(args)...), args)
	}
	checktest.Write(t, filepath.Join(dir, ".startuplint.yaml"), "severity: note")
	assert.Equal(t, outcome{Findings, bad + mild, ""}, runIn(t, dir))
	assert.Equal(t, outcome{Findings, bad, hidden}, runIn(t, dir, "-severity=error"))
}
