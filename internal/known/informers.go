package known

import "slices"

// informerCalls lists the calls that make, read or wait for informers and gates.
var informerCalls = slices.Concat(managerCalls, []row[Role]{
	{Alias, cachePkg, "NewTypedSharedIndexInformer"},
	{WaitForSync, cachePkg, "WaitForCacheSync WaitForNamedCacheSync WaitForNamedCacheSyncWithContext WaitFor"},
	{TestForSync, cachePkg, "IsDone"},
	// A mutation cache reads through to the store that it is given.
	{Alias, cachePkg, "NewIntegerResourceVersionMutationCache NewIntegerResourceVersionMutationCacheWithOptions"},
	{NewRunningInformer, "k8s.io/client-go/tools/watch", "NewIndexerInformerWatcher NewIndexerInformerWatcherWithLogger"},
	{NewReflector, cachePkg, "NewReflector NewNamedReflector NewReflectorWithOptions"},
	{ListStore, cachePkg, "ListAll ListAllByNamespace"},
	{WithValue, "context", "WithValue"},
	{ValueOf, "context", "Context.Value"},
	{NewGate, gatePkg, "New NewValue"},
	{NewSyncedGate, kubegate, "Synced"},
	{NewTracker, kubegate, "Track"},
})
