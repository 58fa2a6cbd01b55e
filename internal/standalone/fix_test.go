package standalone

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/checktest"
)

const (
	unfixed = "package a\n\nfunc A() {\n\tprintln(\"fix\", \"print( 1 )\")\n\tprintln(\"fix\", \"print(2)\")\n}\n"
	fixed   = "package a\n\nfunc A() {\n\tprint(1)\n\tprint(2)\n}\n"
)

func TestFix(t *testing.T) {
	for _, lineBreak := range []string{"\n", "\r\n"} {
		dir := checktest.Module(t, "-- a.go --\n"+strings.ReplaceAll(unfixed, "\n", lineBreak))
		assert.Equal(t, outcome{Clean, "", "startuplint: fixed a.go\n"}, runIn(t, dir, "-fix"))
		assert.Equal(t, strings.ReplaceAll(fixed, "\n", lineBreak), checktest.Read(t, filepath.Join(dir, "a.go")))
	}
}

func TestDiffChangesNothing(t *testing.T) {
	dir := checktest.Module(t, "-- a.go --\n"+unfixed)
	assert.Equal(t, outcome{Findings, `--- a/a.go
+++ b/a.go
@@ -1,6 +1,6 @@
 package a
 
 func A() {
-	println("fix", "print( 1 )")
-	println("fix", "print(2)")
+	print(1)
+	print(2)
 }
`, ""}, runIn(t, dir, "-fix", "-diff"))
	assert.Equal(t, unfixed, checktest.Read(t, filepath.Join(dir, "a.go")))
}

func TestUnsafeFixesStayFindings(t *testing.T) {
	dir := checktest.Module(t, `
-- overlap.go --
package a
func A() { println("fix", "print(1)", func() { println("fix", "print(2)") }) }
-- syntax.go --
package a
func B() { println("fix", "}") }
`)
	got := runIn(t, dir, "-fix")
	assert.Equal(t, outcome{Findings, "overlap.go:2:48: about print(2) (unsynced-read)\nsyntax.go:2:12: about } (unsynced-read)\n",
		"startuplint: fixed overlap.go\n"}, got)
}

func TestFixSparesAFileEditedMeanwhile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.go")
	checktest.Write(t, file, fixed)
	assert.ErrorContains(t, patch{before: []byte(unfixed)}.apply(file), "changed during the run")
	assert.Equal(t, fixed, checktest.Read(t, file))
}
