package known

import "strings"

// Declared holds the roles that a team gives to its own functions. They override the tables and the functions' bodies.
type Declared map[string]Role

// Declare builds the table for the settings' lists. A method may be written "path.Type.Method" or "(*path.Type).Method".
func Declare(launchers, waits, polls, publishers []string) Declared {
	declared := Declared{}
	plain := strings.NewReplacer("(", "", ")", "", "*", "")
	add := func(role Role, names []string) {
		for _, name := range names {
			declared[plain.Replace(name)] = role
		}
	}
	add(Launch, launchers)
	add(DeclaredWait, waits)
	add(Poll, polls)
	add(Publish, publishers)
	return declared
}
