package replay

// A keeper is a value of a library that holds callbacks.
type keeper struct{}
