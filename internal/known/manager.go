package known

import (
	"slices"
	"strings"
)

const (
	admissionPkg = runtimePkg + "/pkg/webhook/admission"
	builderPkg   = runtimePkg + "/pkg/builder"
)

// managerCalls lists the functions of controller-runtime. The methods of its values are in effects.
var managerCalls = []row[Role]{
	{NewClient, clientPkg, "New NewWithWatch NewDelegatingClient"},
	{Alias, clientPkg, "WithFieldOwner WithFieldValidation NewNamespacedClient NewDryRunClient"},
	{Upsert, runtimePkg, "CreateOrUpdate"},
	{Upsert, runtimePkg + "/pkg/controller/controllerutil", "CreateOrUpdate CreateOrPatch"},

	{NewController, runtimePkg, "NewControllerManagedBy"},
	{NewController, builderPkg, "ControllerManagedBy TypedControllerManagedBy"},
	{NewController, runtimePkg + "/pkg/controller", "New NewTyped NewUnmanaged"},
	{NewSource, runtimePkg + "/pkg/source", "Kind TypedKind NewKindWithCache"},
	{Alias, builderPkg, "WithPredicates"},
	{Alias, runtimePkg + "/pkg/handler", "EnqueueRequestsFromMapFunc TypedEnqueueRequestsFromMapFunc"},
	{Alias, runtimePkg + "/pkg/predicate", "NewPredicateFuncs NewTypedPredicateFuncs And Or Not"},
	{Alias, runtimePkg + "/pkg/reconcile", "AsReconciler"},

	{NewWebhook, runtimePkg, "NewWebhookManagedBy"},
	{NewWebhook, builderPkg, "WebhookManagedBy"},
	{Alias, admissionPkg, `WithValidator WithDefaulter WithCustomValidator WithCustomDefaulter MultiValidatingHandler
		MultiMutatingHandler`},
}

// The methods through which a manager calls back.
var (
	WebhookMethods   = []string{"Handle", ServeMethod, "Default", "ValidateCreate", "ValidateUpdate", "ValidateDelete"}
	EventMethods     = []string{"Create", "Update", "Delete", "Generic"}
	ReconcileMethods = []string{"Reconcile"}
)

// Names by which the values of controller-runtime are told apart.
const (
	// CacheMethod marks a runnable whose cache the manager waits for, and LeadMethod one that may run without the lead.
	CacheMethod = "GetCache"
	LeadMethod  = "NeedLeaderElection"
	// ServerType is a runnable that the manager starts with its own servers.
	ServerType = runtimePkg + "/pkg/manager.Server"
	// PingCheck is the variable that holds a check which always passes.
	PingCheck = runtimePkg + "/pkg/healthz.Ping"
	// CacheNotStarted is the type of the error that a cache gives before it has started.
	CacheNotStarted = runtimePkg + "/pkg/cache.ErrCacheNotStarted"
	// WarningsType is what a validating webhook returns beside its verdict.
	WarningsType = admissionPkg + ".Warnings"
	// BlockOption tells GetInformer whether to wait for the informer.
	BlockOption = runtimePkg + "/pkg/cache.BlockUntilSynced"
	// ElectionField turns leader election on in a manager's options.
	ElectionField = "LeaderElection"
	// WebhookServerField holds the webhook server in a manager's options.
	WebhookServerField = "WebhookServer"
	// ReconcilerField holds the reconciler in a controller's options.
	ReconcilerField = "Reconciler"
)

// The titles that tell apart what has a cache.
const (
	ManagerTitle = "manager"
	CacheTitle   = "cache"
)

// TitleOf returns what messages call a Manager or a Cache of the type, spelled "path.Name".
func TitleOf(shape Shape, typeName string) string {
	switch {
	case shape == Cache:
		return CacheTitle
	case strings.HasSuffix(typeName, ".Cluster"):
		return "cluster"
	}
	return ManagerTitle
}

// A ClientOption is what a field in the options of a manager or a client does to reads.
type ClientOption uint8

// The options.
const (
	// ReadsFrom names the cache.
	ReadsFrom ClientOption = iota + 1
	// SkipsKinds lists the types that go to the API server.
	SkipsKinds
	// CachesUnstructured sends unstructured objects to the cache too.
	CachesUnstructured
	// ReplacesClient lets a function make the client, so any read may bypass the cache.
	ReplacesClient
)

var clientOptions = map[string]ClientOption{
	"Reader": ReadsFrom, "CacheReader": ReadsFrom,
	"DisableFor": SkipsKinds, "ClientDisableCacheFor": SkipsKinds, "UncachedObjects": SkipsKinds,
	"Unstructured": CachesUnstructured, "CacheUnstructured": CachesUnstructured,
	"NewClient": ReplacesClient, "ClientBuilder": ReplacesClient,
}

// ClientOptionOf returns the meaning of a field, or 0.
func ClientOptionOf(field string) ClientOption { return clientOptions[field] }

// IsUnstructured reports whether the type, spelled "path.Name", holds any resource as a map.
func IsUnstructured(name string) bool { return strings.HasPrefix(name, metaPkg+"/unstructured.") }

// IsMetadataOnly reports whether the type, spelled "path.Name", holds the metadata of any resource.
func IsMetadataOnly(name string) bool { return name == metaPkg+".PartialObjectMetadata" }

// IsEventFilter reports whether a library's value of the type, spelled "path.Name", only maps or filters events with the
// functions that it holds. A source runs its function once, and may wait in it.
func IsEventFilter(name string) bool { return !strings.HasPrefix(name, runtimePkg+"/pkg/source.") }

// TestsWebhookServer reports whether the named method returns a check that passes once the webhook server listens.
func TestsWebhookServer(callee string) bool {
	return callee == runtimePkg+"/pkg/webhook.Server.StartedChecker" || callee == runtimePkg+"/pkg/webhook.DefaultServer.StartedChecker"
}

// RegistersWebhook reports whether the named method gives a webhook server a handler.
func RegistersWebhook(callee string) bool { return callee == runtimePkg+"/pkg/webhook.Server.Register" }

// IsLaterEvent reports whether a handler's or predicate's method or field is one that the first list does not call.
func IsLaterEvent(name string) bool {
	return slices.ContainsFunc(EventMethods[1:], func(event string) bool { return strings.HasPrefix(name, event) })
}
