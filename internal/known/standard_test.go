package known

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryStandardPackageIsALibrary(t *testing.T) {
	list, err := exec.Command("go", "list", "std").Output()
	require.NoError(t, err)
	for path := range strings.FieldsSeq(string(list)) {
		assert.True(t, MayBeStandard(path), path)
		if !strings.Contains(path, "internal") && !strings.HasPrefix(path, "vendor/") {
			assert.True(t, IsLibrary(path), path)
		}
	}
}

func TestModuleMayBeNamedLikeTheStandardLibrary(t *testing.T) {
	for _, path := range []string{"database/app", "index", "time/tracker", "log/shipper/tail"} {
		assert.False(t, IsLibrary(path), path)
		role, _ := Lookup(path, "Fatal")
		assert.Equal(t, Unknown, role, path)
	}
}
