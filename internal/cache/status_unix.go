//go:build unix

package cache

import (
	"time"

	"golang.org/x/sys/unix"
)

// statusOf has the time of the last change to the inode, which no program can set back as it can the time of writing.
func statusOf(file string) (status, error) {
	var s unix.Stat_t
	err := unix.Stat(file, &s)
	return status{s.Size, int64(s.Ino), time.Unix(s.Mtim.Unix()), time.Unix(s.Ctim.Unix())}, err
}
