package standalone

import (
	"cmp"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/baseline"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/config"
)

// A setup is what the settings file and the flags come to for one module.
type setup struct {
	settings  settings.Settings
	on        check.Selection
	analyzers []*analysis.Analyzer
	// baseline is the file to apply, if any, and accepted has its entries.
	baseline string
	accepted []baseline.Entry
}

// setups makes the setup of each module once.
type setups struct {
	suite    check.Suite
	options  options
	byModule map[string]*setup
}

// of returns the setup for the package in dir.
func (all setups) of(dir string) (*setup, error) {
	module := ""
	if all.options.config == "" {
		module = config.ModuleRoot(dir)
	}
	if known := all.byModule[module]; known != nil {
		return known, nil
	}
	s, err := all.read(module)
	if err != nil {
		return nil, err
	}
	if s, err = check.Override(s, all.options.choice); err != nil {
		return nil, err
	}
	on, err := check.Select(s)
	if err != nil {
		return nil, err
	}
	if all.options.mapping {
		// An analyzer whose checks are all off would judge nothing, and the map is to be whole.
		s.Disable = nil
	}
	made := &setup{settings: s, on: on, analyzers: all.suite(s)}
	if all.options.appliesBaseline() {
		made.baseline = cmp.Or(all.options.baseline, s.BaselineFile())
	}
	if made.baseline != "" {
		if made.accepted, err = baseline.Read(made.baseline); err != nil {
			return nil, err
		}
	}
	all.byModule[module] = made
	return made, nil
}

func (all setups) read(module string) (settings.Settings, error) {
	if all.options.config != "" {
		return config.Read(all.options.config)
	}
	return config.For(module)
}
