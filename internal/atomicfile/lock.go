package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

// A lock is held for milliseconds, so one that outlasts lockPatience was left behind.
const (
	lockPatience = 30 * time.Second
	lockRetry    = 10 * time.Millisecond
)

// lock creates a file beside the given one. A lock on the file itself would be lost when that is replaced, and one
// elsewhere would not reach other containers that share the folder.
func lock(ctx context.Context, file string) (unlock func(), _ error) {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	name := file + ".lock"
	for ; ctx.Err() == nil; time.Sleep(lockRetry) {
		f, err := os.OpenFile(name, os.O_CREATE|os.O_EXCL|os.O_WRONLY, newFileMode)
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
