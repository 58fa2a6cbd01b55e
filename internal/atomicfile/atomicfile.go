// Package atomicfile replaces a user's file so that a failure leaves the old content whole.
// Of this module it imports only interrupt.
package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/startuplint/startuplint/internal/interrupt"
)

const newFileMode = 0o644

// Write gives the file new content. It keeps the permissions and the owner of an existing file, and writes through a
// symbolic link. A file whose owner this user cannot give to another file is overwritten in place.
func Write(file string, content []byte) error {
	return interrupt.Postpone(context.Background(), func(context.Context) error { return write(target(file), content) })
}

// Update is like Write, but asks for the content while it holds a lock, so that runs which share the file take turns.
func Update(file string, produce func() ([]byte, error)) error {
	file = target(file)
	return interrupt.Postpone(context.Background(), func(ctx context.Context) error {
		unlock, err := lock(ctx, file)
		if err != nil {
			return err
		}
		defer unlock()
		content, err := produce()
		if err != nil {
			return err
		}
		return write(file, content)
	})
}

func target(file string) string {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		return resolved
	}
	return file
}

func write(file string, content []byte) error {
	old, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", file)
	}
	if err := replace(file, old, content); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// replace is given a nil old for a new file.
func replace(file string, old fs.FileInfo, content []byte) error {
	// The go command passes over a name that starts with a dot.
	draft, err := os.CreateTemp(filepath.Dir(file), "."+filepath.Base(file)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	mode := fs.FileMode(newFileMode)
	if old != nil {
		mode = old.Mode()
		if copyOwner(draft.Name(), old) != nil {
			// The draft has shown that the content fits. Removing it makes that room free.
			return errors.Join(os.Remove(draft.Name()), os.WriteFile(file, content, mode))
		}
	}
	if err := os.Chmod(draft.Name(), mode); err != nil {
		return err
	}
	return os.Rename(draft.Name(), file)
}
