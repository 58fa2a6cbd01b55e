// Package harm follows an early answer, such as a miss, a short list or a zero value, to where it ends. It may import
// caches and what that may.
package harm

import (
	"github.com/startuplint/startuplint/internal/world"
)

// A Level ranks the ends of an early answer. The worse one is the greater.
type Level uint8

// The levels.
const (
	// None marks an answer that the program expects and makes good by design. It is no finding.
	None Level = iota
	// Heals marks one that is retried, refused or recomputed, or whose end cannot be followed. It is a note.
	Heals
	// Lasts marks one that does damage which nothing undoes. It is an error.
	Lasts
)

// A Harm is the worst end of an early answer.
type Harm struct {
	Level Level
	// Does is a verb phrase in the infinitive that follows "can", such as "delete a Route". For None, it is a clause that
	// says what makes the answer good.
	Does string
	// At does the damage, or repairs it. It may be nil.
	At *world.Step
	// Asks marks a miss that is put to the API server, so that the program never relies on the cache alone.
	Asks bool
	// Crashes marks a panic or a hang on a nil value.
	Crashes bool
	// Reports marks a first value that leaves the component as if it were a result.
	Reports bool
}
