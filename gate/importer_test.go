package gate_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestImportingGateAddsNoOtherModule(t *testing.T) {
	const module = "github.com/startuplint/startuplint/gate"
	checkout, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	program := t.TempDir()
	for name, text := range map[string]string{
		"go.mod": fmt.Sprintf("module program\ngo 1.24\nrequire %[1]s v0.0.0\nreplace %[1]s => %q\n", module, checkout),
		"main.go": fmt.Sprintf(`package main
			import %q
			func main() { println(gate.New("disk", 0).Err().Error()) }`, module),
	} {
		if err := os.WriteFile(filepath.Join(program, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	wantOutput := func(want string, args ...string) {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = program
		cmd.Env = append(os.Environ(), "GOWORK=off", "GOPROXY=off")
		if got, err := cmd.CombinedOutput(); err != nil || string(got) != want {
			t.Errorf("%v printed %q (%v), want %q", cmd.Args, got, err, want)
		}
	}
	wantOutput("program\n"+module+"\n", "list", "-m", "-f", "{{.Path}}", "all")
	wantOutput("disk: not ready\n", "run", ".")
}
