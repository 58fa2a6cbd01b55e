// Package vet lets the command serve as `go vet -vettool`. Of this module it imports settings, check, config and
// baseline.
package vet

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/baseline"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/config"
)

// Invoked reports whether the arguments are among those that go vet passes to its tool.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	if len(args) == 1 && (last == "-V=full" || last == "-flags") {
		return true
	}
	// The value of a flag such as -config may end in .cfg too.
	_, err := readUnit(last)
	return err == nil
}

// Main answers go vet. It returns only with an error or after printing the version; otherwise it exits.
func Main(ctx context.Context, args []string, suite check.Suite) error {
	last := args[len(args)-1]
	if last == "-V=full" {
		return printVersion(ctx)
	}
	// These are declared so that go vet forwards them, but read from args: the analyzers are needed before parsing.
	flag.String("enable", "", "comma-separated checks or analyzers to switch on")
	flag.String("disable", "", "comma-separated checks or analyzers to switch off")
	flag.String("severity", "", "the least severity shown: error (the default) or note")
	flag.String("config", "", "not available under go vet")

	analyzers := suite(settings.Settings{})
	if last != "-flags" {
		unit, err := readUnit(last)
		if err != nil {
			return err
		}
		if unit.VetxOnly {
			analyzers = silenced(analyzers)
		} else if analyzers, err = configure(suite, unit.Dir, args); err != nil {
			return err
		}
	}
	for _, a := range suite.Prerequisites() {
		showFailure(a)
	}
	unitchecker.Main(analyzers...)
	return nil
}

func readUnit(file string) (unit unitchecker.Config, _ error) {
	if !strings.HasSuffix(file, ".cfg") {
		return unit, errors.New("not a vet configuration")
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return unit, err
	}
	if err := json.Unmarshal(data, &unit); err != nil {
		return unit, err
	}
	if unit.ImportPath == "" {
		return unit, errors.New("not a vet configuration")
	}
	return unit, nil
}

func configure(suite check.Suite, dir string, args []string) ([]*analysis.Analyzer, error) {
	if len(values(args, "config")) > 0 {
		return nil, errors.New("-config is not available under go vet, whose cache would miss edits to that file; " +
			"put the settings, or a link to them, in .startuplint.yaml at or above the module")
	}
	s, err := config.For(dir)
	if err != nil {
		return nil, err
	}
	flags := settings.Settings{Enable: values(args, "enable"), Disable: values(args, "disable")}
	for _, severity := range values(args, "severity") {
		flags.Severity = severity
	}
	if s, err = check.Override(s, flags); err != nil {
		return nil, err
	}
	return baseline.Apply(suite, s), nil
}

// values returns the comma-separated values of every use of a flag.
func values(args []string, name string) (all []string) {
	for i, arg := range args {
		key, value, joined := strings.Cut(arg, "=")
		if key != "-"+name && key != "--"+name {
			continue
		}
		if !joined && i+1 < len(args) {
			value = args[i+1]
		}
		all = append(all, check.SplitNames(value)...)
	}
	return all
}

// silenced makes the analyzers do nothing, so that a dependency costs only its facts. They stay in the list because
// go vet may pass flags that name them.
func silenced(analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	for _, a := range analyzers {
		a.Run = func(*analysis.Pass) (any, error) { return new(check.Result), nil }
	}
	return analyzers
}

// showFailure makes a prerequisite print why it failed. Of its own accord unitchecker tells only that it did, and for
// a dependency not even that.
func showFailure(a *analysis.Analyzer) {
	run := a.Run
	a.Run = func(pass *analysis.Pass) (_ any, err error) {
		defer func() {
			if err != nil {
				fmt.Fprintf(os.Stderr, "startuplint: %s: %v\n", pass.Pkg.Path(), err)
			}
		}()
		defer check.Recover(&err)
		return run(pass)
	}
}

// printVersion prints what go vet takes as the tool's identity in its cache keys. It runs once, in the user's working
// directory, which makes it the one chance to put the settings into those keys.
func printVersion(ctx context.Context) error {
	fingerprint, err := config.Fingerprint(ctx, ".")
	if err != nil {
		return err
	}
	path, err := os.Executable()
	if err != nil {
		return err
	}
	executable, err := os.Open(path)
	if err != nil {
		return err
	}
	defer executable.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, executable); err != nil {
		return err
	}
	_, err = fmt.Printf("startuplint version devel buildID=%x-%s\n", digest.Sum(nil), fingerprint)
	return err
}
