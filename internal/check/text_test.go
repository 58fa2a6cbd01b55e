package check

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryCheckHasAText(t *testing.T) {
	files, err := texts.ReadDir("texts")
	require.NoError(t, err)
	assert.Len(t, files, len(catalog))
	headings := regexp.MustCompile(`(?m)^### .*`)
	for _, e := range catalog {
		assert.Equal(t, []string{"### Wrong", "### Right", "### Remedy", "### Limits"}, headings.FindAllString(e.Text(), -1), e.ID)
		assert.Contains(t, e.Example("Wrong"), "func ", e.ID)
		assert.Contains(t, e.Example("Right"), "func ", e.ID)
	}
}
