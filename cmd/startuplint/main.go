// Startuplint finds Go code that uses something before it is ready, or waits for it in the wrong place.
//
// Usage:
//
//	startuplint [flags] [packages]
//	startuplint map [flags] [packages]
//	startuplint explain [CHECK]
//	startuplint version
//	go vet -vettool=$(which startuplint) ./...
//
// The exit status is 0 for a clean run, 1 for findings and 2 for an error. Run "startuplint -h" for the flags.
package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"github.com/startuplint/startuplint/analyzers"
	"github.com/startuplint/startuplint/internal/standalone"
	"github.com/startuplint/startuplint/internal/vet"
)

func main() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		go paceCollector()
	}
	os.Exit(int(run(context.Background(), os.Args[1:])))
}

func run(ctx context.Context, args []string) standalone.Status {
	if !vet.Invoked(args) {
		command := standalone.Command{Suite: analyzers.New, Stdout: stream(os.Stdout), Stderr: stream(os.Stderr), Getenv: os.Getenv}
		if dir, err := os.UserCacheDir(); err == nil {
			command.CacheDir = filepath.Join(dir, "startuplint")
		}
		return command.Run(ctx, args)
	}
	if err := vet.Main(ctx, args, analyzers.New); err != nil {
		fmt.Fprintln(os.Stderr, "startuplint:", err)
		return standalone.Failed
	}
	return standalone.Clean
}

func stream(f *os.File) standalone.Stream {
	return standalone.Stream{Writer: f, Terminal: term.IsTerminal(int(f.Fd()))}
}
