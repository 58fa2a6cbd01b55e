package replay

// A manager is what a controller-runtime manager has been handed so far.
type manager struct{}
