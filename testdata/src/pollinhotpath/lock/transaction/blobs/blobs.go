// Package blobs sleeps in a loop until a name is free, with no lock of its own.
package blobs

import (
	"errors"
	"time"
)

type Store struct{ Claim func(name string) bool }

func (s *Store) Reserve(name string) error {
	for turn := 0; turn < 10; turn++ {
		if s.Claim(name) {
			return nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return errors.New("the name is in use")
}
