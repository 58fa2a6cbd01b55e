package standalone

import (
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/config"
)

// A setup is what the settings file and the flags come to for one module.
type setup struct {
	settings  settings.Settings
	on        check.Selection
	analyzers []*analysis.Analyzer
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
	all.byModule[module] = &setup{s, on, all.suite(s)}
	return all.byModule[module], nil
}

func (all setups) read(module string) (settings.Settings, error) {
	if all.options.config != "" {
		return config.Read(all.options.config)
	}
	return config.For(module)
}
