package vet

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/checktest"
)

// The tests in integration/drivers run the command under the real go vet.

func TestInvoked(t *testing.T) {
	dir := checktest.Folder(t, "-- vet.cfg --\n{\"ImportPath\": \"a\"}\n-- settings.cfg --\n{\"enable\": []}\n")
	assert.True(t, Invoked([]string{"-V=full"}))
	assert.True(t, Invoked([]string{"-flags"}))
	assert.True(t, Invoked([]string{"-json", filepath.Join(dir, "vet.cfg")}))
	assert.False(t, Invoked(nil))
	assert.False(t, Invoked([]string{"./..."}))
	assert.False(t, Invoked([]string{"-config", filepath.Join(dir, "settings.cfg")}))
}

func TestValues(t *testing.T) {
	args := strings.Fields("-enable=a,b -json --enable c -disable=d vet.cfg")
	assert.Equal(t, []string{"a", "b", "c"}, values(args, "enable"))
	assert.Empty(t, values(args, "config"))
}
