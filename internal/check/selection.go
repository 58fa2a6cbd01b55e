package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/spelling"
)

// A Selection holds the checks that are on, each with the least severity that it shows.
type Selection map[ID]Severity

// Select returns the default checks as changed by the settings.
func Select(s settings.Settings) (Selection, error) {
	least, err := ParseSeverity(cmp.Or(s.Severity, Error.String()))
	if err != nil {
		return nil, err
	}
	named, err := switches(s)
	if err != nil {
		return nil, err
	}
	on := Selection{}
	for _, e := range catalog {
		switch enabled, isNamed := named[e.ID]; {
		case enabled:
			on[e.ID] = Note
		case !isNamed && !e.OptIn:
			on[e.ID] = least
		}
	}
	return on, nil
}

// Has reports whether a check is on.
func (on Selection) Has(id ID) bool {
	_, ok := on[id]
	return ok
}

// Shows reports whether a finding's check is on, and the finding severe enough.
func (on Selection) Shows(f Finding) bool { return on.Has(f.Check) && f.Severity <= on[f.Check] }

func (on Selection) anyOf(analyzer string) bool {
	return slices.ContainsFunc(catalog, func(e Entry) bool { return e.Analyzer == analyzer && on.Has(e.ID) })
}

// Override returns s with the checks and the severity that flags choose, whatever s itself says of them.
func Override(s, flags settings.Settings) (settings.Settings, error) {
	named, err := switches(s, flags)
	if err != nil {
		return s, err
	}
	s.Enable, s.Disable, s.Severity = nil, nil, cmp.Or(flags.Severity, s.Severity)
	for _, id := range slices.Sorted(maps.Keys(named)) {
		if named[id] {
			s.Enable = append(s.Enable, string(id))
		} else {
			s.Disable = append(s.Disable, string(id))
		}
	}
	_, err = Select(s)
	return s, err
}

// ParseSeverity is the inverse of Severity.String.
func ParseSeverity(name string) (Severity, error) {
	names := []string{Error.String(), Note.String()}
	if i := slices.Index(names, name); i >= 0 {
		return Severity(i), nil
	}
	return Error, fmt.Errorf("unknown severity %q; write error or note", name)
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

// switches tells for each check that the settings name whether it is on. Later settings outrank earlier ones. Within
// one, a check's own name outranks its analyzer's, and disable outranks enable between equals.
func switches(layers ...settings.Settings) (map[ID]bool, error) {
	named := map[ID]bool{}
	for _, s := range layers {
		for _, name := range slices.Concat(s.Enable, s.Disable) {
			if err := ValidateName(name); err != nil {
				return nil, err
			}
		}
		for _, e := range catalog {
			for _, name := range []string{e.Analyzer, string(e.ID)} {
				if slices.Contains(s.Disable, name) {
					named[e.ID] = false
				} else if slices.Contains(s.Enable, name) {
					named[e.ID] = true
				}
			}
		}
	}
	return named, nil
}
