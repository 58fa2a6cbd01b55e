package replay

// A keeper is a library's value as a holder of the program's callbacks, such as a router or a scheduler.
type keeper struct{}
