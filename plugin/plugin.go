// Package plugin registers startuplint as a golangci-lint v2 module plugin. Import it for that effect alone.
//
// The plugin reads .startuplint.yaml as the command does. The same keys, but for baseline, may stand under the
// linter's settings in .golangci.yml, where enable, disable and severity override the file and the other lists add
// to it.
package plugin

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers"
	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/baseline"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/config"
)

const name = "startuplint"

func init() { register.Plugin(name, newLinter) }

type linter struct {
	inline settings.Settings
}

func newLinter(raw any) (register.LinterPlugin, error) {
	lists, err := register.DecodeSettings[map[string]config.List](raw)
	if err != nil {
		return nil, errors.Join(errors.New("each key of the settings takes a list of strings, or one string"), err)
	}
	inline, err := config.FromLists(lists)
	if inline.Baseline != "" {
		return nil, errors.New("name the baseline in .startuplint.yaml, since the cache would miss edits to one named here")
	}
	return linter{inline}, err
}

// GetLoadMode implements register.LinterPlugin.
func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers implements register.LinterPlugin.
func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	fingerprint, err := config.Fingerprint(context.Background(), ".")
	if err != nil {
		return nil, err
	}
	return []*analysis.Analyzer{{
		// One analyzer with the linter's own name keeps golangci-lint from prefixing the messages.
		Name:     name,
		Doc:      "find code that uses something before it is ready, or waits for it in the wrong place",
		Requires: check.Suite(analyzers.New).Prerequisites(),
		Run:      func(pass *analysis.Pass) (any, error) { return nil, l.run(pass) },
	}, {
		// golangci-lint keys its cached issues by the analyzers' names, and knows nothing of the settings file.
		Name: name + "_settings_" + fingerprint,
		Doc:  "drop cached issues when .startuplint.yaml changes",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}}, nil
}

func (l linter) run(pass *analysis.Pass) error {
	s, err := l.settingsFor(packageDir(pass))
	if err != nil {
		return err
	}
	for _, a := range baseline.Apply(analyzers.New, s) {
		inner := *pass
		inner.Analyzer = a
		inner.Report = func(d analysis.Diagnostic) {
			d.Related = nil // Each step would become an issue of its own.
			pass.Report(d)
		}
		if _, err := a.Run(&inner); err != nil {
			return err
		}
	}
	return nil
}

// packageDir goes by a file that the user wrote, since those that cgo adds lie in the build cache.
func packageDir(pass *analysis.Pass) string {
	for _, file := range pass.Files {
		if !check.IsGenerated(pass.Fset, file) {
			return filepath.Dir(pass.Fset.Position(file.Package).Filename)
		}
	}
	return "."
}

func (l linter) settingsFor(dir string) (settings.Settings, error) {
	s, err := config.For(dir)
	if err != nil {
		return s, err
	}
	s.Root = cmp.Or(s.Root, config.ModuleRoot(dir))
	s.Exclude = slices.Concat(s.Exclude, l.inline.Exclude)
	s.Launchers = slices.Concat(s.Launchers, l.inline.Launchers)
	s.Waits = slices.Concat(s.Waits, l.inline.Waits)
	s.Polls = slices.Concat(s.Polls, l.inline.Polls)
	s.Publishers = slices.Concat(s.Publishers, l.inline.Publishers)
	return check.Override(s, l.inline)
}
