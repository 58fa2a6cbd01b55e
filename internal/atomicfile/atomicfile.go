// Package atomicfile replaces a user's file so that a failure leaves the old content whole.
// It imports nothing else from this module.
package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write gives the file new content. It keeps the permissions of an existing file, and writes through a symbolic link.
func Write(file string, content []byte) error {
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	info, err := os.Stat(file)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", file)
	}
	if err := atomic.WriteFile(file, bytes.NewReader(content)); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	if isNew {
		// It was made as a temporary file, for its owner alone.
		return os.Chmod(file, 0o644)
	}
	return nil
}
