package report

import (
	"fmt"
	"strings"

	"github.com/startuplint/startuplint/internal/check"
)

// maxMessage bounds a message, with the name of its check, in characters.
const maxMessage = 200

// shorten cuts words from the end of what goes wrong, and keeps the edit. Only very long names make that necessary.
func shorten(message string, id check.ID) string {
	excess := len([]rune(message)) + len(" ()") + len(id) - maxMessage
	if excess <= 0 {
		return message
	}
	wrong, edit, _ := strings.Cut(message, "; ")
	if len(edit) > len(wrong) {
		return wrong + "; " + clip(edit, excess)
	}
	return clip(wrong, excess) + "; " + edit
}

func clip(text string, excess int) string {
	runes := []rune(text)
	kept := string(runes[:max(0, len(runes)-excess-1)])
	if space := strings.LastIndexByte(kept, ' '); space > 0 {
		kept = kept[:space]
	}
	return kept + "…"
}

// Fit returns the first of the wordings that is short enough for a message of the check, or else the last.
func Fit(id check.ID, wordings ...string) string {
	for _, wording := range wordings {
		if shorten(wording, id) == wording {
			return wording
		}
	}
	return wordings[len(wordings)-1]
}

// maxListed bounds the names that a message lists.
const maxListed = 3

// List joins names as a sentence does: "A", "A and B", "A, B and C", "A, B and 4 more".
func List(names []string) string {
	last := len(names) - 1
	switch {
	case last < 1:
		return strings.Join(names, "")
	case len(names) > maxListed:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed-1], ", "), len(names)-maxListed+1)
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
