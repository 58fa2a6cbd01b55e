package baseline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/startuplint/startuplint/internal/atomicfile"
)

// A lock is held for milliseconds, so one that outlasts lockPatience was left behind.
const (
	lockPatience = 30 * time.Second
	lockRetry    = 10 * time.Millisecond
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
	unlock, err := lock(file)
	if err != nil {
		return fmt.Errorf("writing the baseline: %w", err)
	}
	defer unlock()
	entries, err := ReadForUpdate(file)
	if err != nil {
		return err
	}
	if err := atomicfile.Write(file, Format(change(entries))); err != nil {
		return fmt.Errorf("writing the baseline: %w", err)
	}
	return nil
}

// lock creates a file beside the baseline. A lock on the baseline itself would be lost when that is replaced, and one
// elsewhere would not reach other containers that share the folder.
func lock(file string) (unlock func(), _ error) {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	name := file + ".lock"
	for start := time.Now(); time.Since(start) < lockPatience; time.Sleep(lockRetry) {
		f, err := os.OpenFile(name, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o644)
		if err == nil {
			_ = f.Close() // Nothing was written.
			return func() { _ = os.Remove(name) }, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%s is in the way; remove it unless another run is writing", name)
}
