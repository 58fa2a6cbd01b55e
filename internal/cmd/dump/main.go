// Dump prints what the engine makes of packages, for those who work on it.
//
//	go run ./internal/cmd/dump [-C dir] [-show summaries|caches|world] packages
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/load"
	"github.com/startuplint/startuplint/internal/replay"
	"github.com/startuplint/startuplint/internal/summary"
)

func main() {
	dir := flag.String("C", ".", "the folder to run in")
	show := flag.String("show", "world", "what to print: summaries, caches or world")
	flag.Parse()
	if err := dump(os.Stdout, *dir, *show, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "dump:", err)
		os.Exit(2)
	}
}

func dump(out io.Writer, dir, show string, patterns []string) error {
	if show != "summaries" && show != "caches" && show != "world" {
		return fmt.Errorf("cannot show %q: want summaries, caches or world", show)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	graph, err := load.List(context.Background(), load.Config{Dir: dir, Patterns: patterns})
	if err != nil {
		return err
	}
	s := &summarizer{}
	if err := graph.Walk(context.Background(), s); err != nil {
		return err
	}
	errs := graph.Unmatched
	for _, pkg := range graph.Packages {
		if program, ok := s.programs.Load(pkg); ok {
			fmt.Fprintln(out, "package", pkg.Path)
			errs = append(errs, render(out, show, program.(*ir.Program)))
		}
		errs = append(errs, pkg.Errors...)
	}
	return errors.Join(errs...)
}

func render(out io.Writer, show string, program *ir.Program) error {
	if show == "summaries" {
		for _, fn := range program.Own().Funcs {
			fmt.Fprintln(out, fn)
		}
		return nil
	}
	w, err := replay.Build(program, nil)
	switch {
	case err != nil:
		return err
	case show == "caches":
		_, err = fmt.Fprintln(out, w.Caches())
	default:
		_, err = fmt.Fprintln(out, w)
	}
	return err
}

// A summarizer runs the summary's analyzer on each package, and keeps the programs of the named ones.
type summarizer struct {
	// facts is keyed by a package's path, and programs by the package.
	facts, programs sync.Map
}

func (s *summarizer) Visit(u *load.Unit) error {
	unit, err := summary.Analyzer.Run(&analysis.Pass{
		Fset: u.Fset, Files: u.Files, Pkg: u.Types, TypesInfo: u.Info,
		Module:            &analysis.Module{Path: u.Module.Path, Version: u.Module.Version},
		ExportPackageFact: func(fact analysis.Fact) { s.facts.Store(u.Path, fact) },
		ImportPackageFact: func(pkg *types.Package, into analysis.Fact) bool {
			fact, ok := s.facts.Load(pkg.Path())
			if ok {
				reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
			}
			return ok
		},
	})
	if err != nil || !u.Named {
		return err
	}
	program, err := unit.(*summary.Unit).Program()
	s.programs.Store(u.Package, program)
	return err
}

func (*summarizer) Done(*load.Package) {}

func (*summarizer) Release(*load.Package) {}
