package check

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func FuzzDirective(f *testing.F) {
	for _, seed := range []string{"", "ignore", "ignore cache-lag", "ignore cache-lag why // more", "ignore\tx\xff y"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		id, err := parseDirective(text)
		if err != nil {
			assert.NotContains(t, err.Error(), "\n", "a message is one line")
			return
		}
		words := strings.Fields(text)
		assert.Contains(t, IDs(), string(id))
		assert.Equal(t, []string{"ignore", string(id)}, words[:2])
		assert.Greater(t, len(words), 2, "a reason is required")
	})
}
