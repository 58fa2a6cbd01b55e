//go:build !unix

package cache

import "os"

func statusOf(file string) (status, error) {
	info, err := os.Stat(file)
	if err != nil {
		return status{}, err
	}
	return status{size: info.Size(), modified: info.ModTime(), changed: info.ModTime()}, nil
}
