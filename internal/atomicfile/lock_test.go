package atomicfile

import (
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/checktest"
)

func TestALockThatWasLeftBehindIsNamed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "base")
	checktest.Write(t, file+".lock", "")
	synctest.Test(t, func(t *testing.T) {
		_, err := lock(t.Context(), file)
		assert.ErrorContains(t, err, "base.lock is in the way; remove it")
	})
}
