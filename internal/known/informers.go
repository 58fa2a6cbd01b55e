package known

// informerCalls lists the calls that make, read or wait for informers and gates.
var informerCalls = []row[Role]{
	{Alias, cachePkg, "NewTypedSharedIndexInformer"},
	{WaitForSync, cachePkg, "WaitForCacheSync WaitForNamedCacheSync WaitForNamedCacheSyncWithContext WaitFor IsDone"},
	{NewReflector, cachePkg, "NewReflector NewNamedReflector NewReflectorWithOptions"},
	{ListStore, cachePkg, "ListAll ListAllByNamespace"},
	{NewGate, gatePkg, "New NewValue"},
	{NewSyncedGate, kubegate, "Synced"},
	{NewTracker, kubegate, "Track"},
}
