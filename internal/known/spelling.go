package known

// The names that a fix writes.
const (
	// CachePackage declares WaitFunction, and SyncedType, which is the type of the functions that it takes.
	CachePackage = cachePkg
	WaitFunction = "WaitForCacheSync"
	SyncedType   = "InformerSynced"
	// StartMethod runs what has been requested from a Factory.
	StartMethod = "Start"
	// RequestMethod asks an Accessor for its informer.
	RequestMethod = "Informer"
	// SyncedMethod tells whether an informer or a registration has synced.
	SyncedMethod = "HasSynced"
)

// StepsToSync lists the methods, each without arguments, that lead from an Accessor to what a wait can take.
var StepsToSync = []string{RequestMethod, "HasSyncedChecker"}

// IsViewMethod reports whether a method returns its receiver's informer in another form.
func IsViewMethod(receiver Shape, name string) bool {
	switch receiver {
	case Accessor, Informer, Lister:
		action := EffectOf(receiver, name).Action
		return action == View || action == Register || name == SyncedMethod
	}
	return false
}

// ListsInformers reports whether a method of library-go's controller factory takes informers to wait for.
func ListsInformers(method string) bool {
	return method == "WithInformers" || method == "WithBareInformers"
}
