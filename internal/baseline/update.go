package baseline

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/startuplint/startuplint/internal/atomicfile"
)

// ReadForUpdate is like Read, but takes a missing or empty file for one without entries.
func ReadForUpdate(file string) ([]Entry, error) {
	entries, err := Read(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, ErrEmpty) {
		return nil, fmt.Errorf("%w\nit was left as it is; to start afresh, remove it first", err)
	}
	return entries, nil
}

// Update replaces a baseline file atomically with what change makes of its entries. Runs that share the file take turns.
func Update(file string, change func([]Entry) []Entry) error {
	err := atomicfile.Update(file, func() ([]byte, error) {
		entries, err := ReadForUpdate(file)
		if err != nil {
			return nil, err
		}
		return Format(change(entries)), nil
	})
	if err != nil {
		return fmt.Errorf("writing the baseline: %w", err)
	}
	return nil
}
