// Golangci is golangci-lint with the startuplint plugin: what `golangci-lint custom` builds, without its git clone.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/startuplint/startuplint/plugin"
)

func main() {
	// With no version, golangci-lint keys its cache by the binary itself, and so notices a rebuilt plugin.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
