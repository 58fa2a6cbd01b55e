//go:build !unix

package atomicfile

import "io/fs"

// copyOwner has nothing to do where access to a file is inherited from its folder.
func copyOwner(string, fs.FileInfo) error { return nil }
