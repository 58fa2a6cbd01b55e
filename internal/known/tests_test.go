package known_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/known"
)

func TestTestSupportIsAWholeFolderInsideTheModule(t *testing.T) {
	assert.True(t, known.IsTestSupport("example.com/shop/test/fixtures", "example.com/shop"))
	assert.False(t, known.IsTestSupport("example.com/shop/attestation", "example.com/shop"))
	assert.False(t, known.IsTestSupport("example.com/test/till", "example.com/test"))
}

func TestMockFiles(t *testing.T) {
	assert.True(t, known.IsMockFile("/src/app/mock_helpers.go"))
	assert.False(t, known.IsMockFile("/src/mock/hammock.go"))
}
