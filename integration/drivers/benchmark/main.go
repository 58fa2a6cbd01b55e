//go:build unix

// Benchmark measures the time and memory of startuplint beside those of other tools, on any packages.
//
// Usage:
//
//	benchmark [flags] [packages]
//
// `make bench` builds the tools and runs it; docs/development.md describes the tools and the states of the cache.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

var (
	toolNames  = []string{"standalone", "list", "floor", "vettool", "vet", "staticcheck"}
	stateNames = []string{"cold", "warm", "same", "edit"}
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("benchmark: ")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	var b bench
	flag.StringVar(&b.dir, "C", "integration", "the `folder` to run in")
	flag.StringVar(&b.bin, "bin", "bin", "the `folder` that holds startuplint and staticcheck")
	flag.StringVar(&b.buildCache, "cache", "", "keep the warm build cache in this `folder`, to share it between runs")
	flag.StringVar(&b.edited, "edit", "", "the `package` to edit; the default is the first one named")
	flag.IntVar(&b.runs, "runs", 1, "report the run with the median time of this `many`, unless the first takes 30 s")
	tools := flag.String("tools", strings.Join(toolNames, ","), "the `tools` to measure")
	states := flag.String("states", strings.Join(stateNames, ","), "the `states` of the cache to measure them in")
	floor := flag.Bool("floor", false, "be the floor: type-check the packages and their imports, and do nothing else")
	flag.Parse()
	if b.patterns = flag.Args(); len(b.patterns) == 0 {
		b.patterns = []string{"./..."}
	}
	if *floor {
		return typeCheckAll(b.patterns)
	}
	if b.runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	if err := errors.Join(validate("tool", *tools, toolNames), validate("state", *states, stateNames)); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "benchmark")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if b.scratch = scratch; b.buildCache == "" {
		b.buildCache = filepath.Join(scratch, "build")
	}
	for _, folder := range []*string{&b.dir, &b.bin, &b.buildCache} {
		if *folder, err = filepath.Abs(*folder); err != nil {
			return err
		}
	}
	return b.report(ctx, strings.Split(*tools, ","), strings.Split(*states, ","))
}

func validate(kind, list string, valid []string) error {
	for name := range strings.SplitSeq(list, ",") {
		if !slices.Contains(valid, name) {
			return fmt.Errorf("unknown %s %q; choose from %s", kind, name, strings.Join(valid, ", "))
		}
	}
	return nil
}

// report prints a Markdown table, a row as soon as it is measured, and then the ratios.
func (b *bench) report(ctx context.Context, tools, states []string) error {
	// This also downloads the modules, which no tool should be timed for.
	packages, err := b.goList(ctx, append([]string{"-deps"}, b.patterns...)...)
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d packages with their imports; %s %s/%s, %d cores, median of %d\n\n", strings.Join(b.patterns, " "),
		len(packages), runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.runs)
	fmt.Println("| tool | cache | time | CPU time | largest process | exit status |\n|---|---|--:|--:|--:|--:|")
	defer b.edit.undo()
	if slices.Contains(states, "edit") {
		if err := b.prepareEdit(ctx); err != nil {
			return err
		}
	}
	table := map[cell]measurement{}
	for _, tool := range tools {
		for _, state := range stateNames {
			if !slices.Contains(states, state) {
				continue
			}
			m, err := b.median(ctx, tool, state)
			if err != nil {
				return fmt.Errorf("%s, %s: %w", tool, state, err)
			}
			table[cell{tool, state}] = m
			fmt.Printf("| %s | %s | %.2f s | %.2f s | %d MB | %d |\n",
				tool, state, m.wall.Seconds(), m.cpu.Seconds(), m.peakBytes/1e6, m.status)
		}
	}
	printRatios(table)
	return nil
}
