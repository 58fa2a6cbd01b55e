package known

import (
	"regexp"
	"strings"
)

// The methods and fields through which libraries call back.
var (
	HandlerMethods = []string{"OnAdd", "OnUpdate", "OnDelete"}
	HandlerFields  = []string{"AddFunc", "UpdateFunc", "DeleteFunc", "FilterFunc", "Handler"}
)

// More methods through which libraries call back.
const (
	ServeMethod    = "ServeHTTP"
	CollectMethod  = "Collect"
	RunnableMethod = "Start"
)

// Names by which the values of libraries are told apart.
const (
	// ObjectMethod is a method of every API object.
	ObjectMethod = "GetObjectKind"
	// TimerChannel is the field of a timer or ticker that fires.
	TimerChannel = "C"
	// DefaultRouter is where the functions of package http register handlers.
	DefaultRouter = "net/http.DefaultServeMux"
	// SyncMap is a map that goroutines share.
	SyncMap = "sync.Map"
	// ReflectorType fills a store with no queue in between.
	ReflectorType = cachePkg + ".Reflector"
	// FactoryTypeName is what the generator calls a factory's interface.
	FactoryTypeName = ".SharedInformerFactory"
)

var informerConstructor = regexp.MustCompile(`^New(?:Typed)?(?:Filtered)?(.*?)(?:Shared)?(?:Index|Indexer)?Informer(?:WithOptions)?$`)

// ResourceOfConstructor returns the resource in a generated name such as NewFilteredPodInformer, or "".
func ResourceOfConstructor(name string) string {
	if match := informerConstructor.FindStringSubmatch(name); match != nil {
		return match[1]
	}
	return ""
}

// HandlesChange reports whether a handler's method or field is called only for updates or for deletions.
func HandlesChange(name string) bool {
	return strings.Contains(name, "Update") || strings.Contains(name, "Delete")
}

// IsHandlerMethod reports whether an informer calls a method of this name on its event handlers.
func IsHandlerMethod(name string) bool {
	return name == "OnAdd" || name == "OnUpdate" || name == "OnDelete"
}

// IsProcessField reports whether a field of a low-level controller's configuration holds what it calls for each event.
func IsProcessField(name string) bool { return name == "Process" || name == "ProcessBatch" }

// IsHandlerFuncs reports whether the type, spelled "path.Name", is a struct whose fields are event handlers.
func IsHandlerFuncs(name string) bool {
	return strings.HasPrefix(name, cachePkg+".") && strings.Contains(name, "ResourceEventHandler") &&
		strings.HasSuffix(name, "Funcs")
}

// IsAnyObject reports whether the type, spelled "path.Name", can stand for any resource.
func IsAnyObject(name string) bool {
	return name == "" || name == "k8s.io/apimachinery/pkg/runtime.Object" || name == clientPkg+".Object" || IsUnstructured(name)
}

// PinsName reports whether a string constant selects objects by name.
func PinsName(constant string) bool {
	return strings.Contains(constant, "metadata.name") && !strings.Contains(constant, "metadata.namespace")
}

// IsDeletion reports whether the named APIWrite deletes an object.
func IsDeletion(callee string) bool { return strings.HasSuffix(callee, ".Delete") }

// IsReadLock reports whether the named Lock is one that other readers share.
func IsReadLock(callee string) bool { return strings.HasSuffix(callee, ".RLock") }

// IsExchange reports whether the named Store also returns or tests the old value.
func IsExchange(callee string) bool { return strings.Contains(callee, "Swap") }

// IsDelayed reports whether the named Launch waits on a timer before it runs its function.
func IsDelayed(callee string) bool { return callee == "time.AfterFunc" }

// OpensGate reports whether the named method opens a gate that holds no value.
func OpensGate(callee string) bool { return callee == gatePkg+".Gate.Open" }

// IsReadyMessage reports whether a string constant tells a supervisor that the program is ready.
func IsReadyMessage(constant string) bool { return strings.HasPrefix(constant, "READY=1") }

// Prints reports whether the named function writes its arguments to standard output or the standard logger.
func Prints(callee string) bool {
	return strings.HasPrefix(callee, "fmt.Print") || strings.HasPrefix(callee, "log.Print")
}

// IsWorkQueue reports whether the type, spelled "path.Name", is one of client-go's work queues.
func IsWorkQueue(name string) bool {
	return strings.HasPrefix(name, queuePkg+".") && strings.HasSuffix(name, "Interface")
}

// IsBriefRetry reports whether the named Retry pauses for a fraction of a second in all, which is less than its requests take.
func IsBriefRetry(callee string) bool { return callee == "k8s.io/client-go/util/retry.RetryOnConflict" }

// MayBePlural reports whether the name of a resource, in lower case, can be that of a kind: "policies" for Policy.
func MayBePlural(resource, kind string) bool {
	const longestEnding = len("ies")
	ending, ok := strings.CutPrefix(resource, strings.ToLower(kind[:len(kind)-1]))
	return ok && len(ending) <= longestEnding
}

// SetsHealth reports whether the named method sets the status that a gRPC health server gives out.
func SetsHealth(callee string) bool {
	return callee == "google.golang.org/grpc/health.Server.SetServingStatus"
}

// IsServing reports whether that status says that the program is healthy.
func IsServing(status int64) bool { return status == 1 }
