package report

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/check"
)

func TestALongMessageKeepsItsEdit(t *testing.T) {
	message := shorten(strings.Repeat("größe ", 60)+"; add plotsSynced", check.UnsyncedRead)
	assert.LessOrEqual(t, utf8.RuneCountInString(message+" (unsynced-read)"), maxMessage)
	assert.True(t, strings.HasSuffix(message, "größe…; add plotsSynced"), message)
}

func TestFitTakesTheFirstWordingThatIsShortEnough(t *testing.T) {
	assert.Equal(t, "brief; edit", Fit(check.UnsyncedRead, strings.Repeat("long ", 50)+"; edit", "brief; edit", "; edit"))
}

func TestList(t *testing.T) {
	for names, want := range map[string]string{"A": "A", "A B": "A and B", "A B C": "A, B and C", "A B C D": "A, B and 2 more"} {
		assert.Equal(t, want, List(strings.Fields(names)))
	}
}
