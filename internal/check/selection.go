package check

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/spelling"
)

// A Selection tells which checks are on.
type Selection map[ID]bool

// Select returns the default checks as changed by the settings.
func Select(s settings.Settings) (Selection, error) {
	on := Selection{}
	for _, e := range catalog {
		on[e.ID] = !e.OptIn
	}
	return on, on.change(s.Enable, s.Disable)
}

// Override returns s with further checks or analyzers switched on and off, whatever s itself says of them.
func Override(s settings.Settings, enable, disable []string) (settings.Settings, error) {
	on, err := Select(s)
	if err != nil {
		return s, err
	}
	if err := on.change(enable, disable); err != nil {
		return s, err
	}
	s.Enable, s.Disable = nil, nil
	for _, e := range catalog {
		if on[e.ID] {
			s.Enable = append(s.Enable, string(e.ID))
		} else {
			s.Disable = append(s.Disable, string(e.ID))
		}
	}
	return s, nil
}

// SplitNames splits the value of a flag such as -enable.
func SplitNames(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
}

// ValidateName returns an error unless name is that of a check or an analyzer.
func ValidateName(name string) error {
	valid := append(IDs(), informerSync, goroutineOrder, pollInHotPath)
	if slices.Contains(valid, name) {
		return nil
	}
	return spelling.Unknown("check", name, valid)
}

// change lets a check's own name outrank its analyzer's, and disable outrank enable between equals.
func (on Selection) change(enable, disable []string) error {
	for _, name := range slices.Concat(enable, disable) {
		if err := ValidateName(name); err != nil {
			return err
		}
	}
	for _, e := range catalog {
		for _, name := range []string{e.Analyzer, string(e.ID)} {
			if slices.Contains(disable, name) {
				on[e.ID] = false
			} else if slices.Contains(enable, name) {
				on[e.ID] = true
			}
		}
	}
	return nil
}

func (on Selection) anyOf(analyzer string) bool {
	return slices.ContainsFunc(catalog, func(e Entry) bool { return e.Analyzer == analyzer && on[e.ID] })
}
