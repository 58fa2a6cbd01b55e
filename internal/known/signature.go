package known

import (
	"go/types"
	"regexp"
	"strings"
)

const (
	metaPkg   = "k8s.io/apimachinery/pkg/apis/meta/v1"
	clientPkg = runtimePkg + "/pkg/client"
	schemaPkg = "k8s.io/apimachinery/pkg/runtime/schema"
)

// apiVerbs gives the role of a client's method by the kind of its options, which generated clients share.
var apiVerbs = map[string]Role{
	"Create": APICreate, "Update": APIWrite, "Patch": APIWrite, "Apply": APIWrite, "Delete": APIWrite,
	"SubResourceUpdate": APIWrite, "SubResourcePatch": APIWrite, "Get": APIRead, "List": APIRead,
}

// RoleBySignature returns the role of a function that no table can list, such as a generated client's method.
func RoleBySignature(fn *types.Func) Role {
	signature := fn.Signature()
	params := signature.Params()
	if params.Len() == 2 && strings.HasPrefix(fn.Name(), "Register") && strings.HasSuffix(fn.Name(), "Server") &&
		isGRPC(params.At(0).Type()) {
		return Handle
	}
	if signature.Recv() == nil || !types.IsInterface(signature.Recv().Type()) {
		return Unknown
	}
	for param := range params.Variables() {
		t := param.Type()
		if slice, ok := t.(*types.Slice); ok {
			t = slice.Elem()
		}
		named := Named(t)
		if named == nil || named.Obj().Pkg() == nil {
			continue
		}
		switch path, name := named.Obj().Pkg().Path(), named.Obj().Name(); {
		case path == metaPkg && strings.HasSuffix(name, "Options") && fn.Name() != "Watch":
			return apiVerbs[strings.TrimSuffix(name, "Options")]
		case path == clientPkg && strings.HasSuffix(name, "Option"):
			return apiVerbs[strings.TrimSuffix(name, "Option")]
		case path == clientPkg && fn.Name() == "Get":
			return APIRead
		case isGRPC(t) && name == "CallOption":
			return Publish
		}
	}
	return Unknown
}

func isGRPC(t types.Type) bool {
	named := Named(t)
	return named != nil && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == "google.golang.org/grpc"
}

// A Duty is a job that a framework gives to a function because of its name and signature.
type Duty uint8

// The duties.
const (
	NoDuty Duty = iota
	// ServesRequests marks an HTTP or gRPC handler.
	ServesRequests
	// HandlesEvents marks a method of an informer's event handler.
	HandlesEvents
	// Reconciles marks a reconciler of controller-runtime or Knative.
	Reconciles
)

// DutyOf returns the duty of a function.
func DutyOf(name string, signature *types.Signature) Duty {
	params, results := signature.Params(), signature.Results()
	method := signature.Recv() != nil
	switch {
	case params.Len() == 2 && results.Len() == 0 && IsResponseWriter(params.At(0).Type()) &&
		isNamed(params.At(1).Type(), "net/http", "Request"):
		return ServesRequests
	case !method || params.Len() == 0:
		return NoDuty
	case IsHandlerMethod(name) && hasMethods(signature.Recv().Type(), HandlerMethods) && types.IsInterface(params.At(0).Type()):
		return HandlesEvents
	case name == "Reconcile" && results.Len() == 2 && isNamed(results.At(0).Type(), runtimePkg+"/pkg/reconcile", "Result"):
		return Reconciles
	case (name == "ReconcileKind" || name == "FinalizeKind") && params.Len() == 2 && IsContext(params.At(0).Type()):
		return Reconciles
	case params.Len() == 2 && results.Len() == 2 && IsContext(params.At(0).Type()) &&
		isMessage(params.At(1).Type()) && isMessage(results.At(0).Type()):
		return ServesRequests
	}
	return NoDuty
}

func isMessage(t types.Type) bool { return method(t, "ProtoMessage") != nil && !IsAPIObject(t) }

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
	// HTTPPrefix begins the names of package http, and DefaultRouter is where its functions register handlers.
	HTTPPrefix    = "net/http."
	DefaultRouter = HTTPPrefix + "DefaultServeMux"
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

// IsHandlerMethod reports whether an informer calls a method of this name on its event handlers.
func IsHandlerMethod(name string) bool {
	return name == "OnAdd" || name == "OnUpdate" || name == "OnDelete"
}

// IsHandlerFuncs reports whether the type, spelled "path.Name", is a struct whose fields are event handlers.
func IsHandlerFuncs(name string) bool {
	return strings.HasPrefix(name, cachePkg+".") && strings.Contains(name, "ResourceEventHandler") &&
		strings.HasSuffix(name, "Funcs")
}

// BypassesCache reports whether setting this field of a manager's options can send reads past its cache.
func BypassesCache(field string) bool {
	return field == "NewClient" || field == "DisableFor" || field == "ClientDisableCacheFor" || field == "ClientBuilder"
}

// IsUncachedType reports whether a manager's client reads the type, spelled "path.Name", from the API server.
func IsUncachedType(name string) bool { return strings.HasPrefix(name, metaPkg+"/unstructured.") }

// IsAnyObject reports whether the type, spelled "path.Name", can stand for any resource.
func IsAnyObject(name string) bool {
	return name == "" || name == "k8s.io/apimachinery/pkg/runtime.Object" || name == clientPkg+".Object" || IsUncachedType(name)
}

// PinsName reports whether a string constant selects objects by name.
func PinsName(constant string) bool {
	return strings.Contains(constant, "metadata.name") && !strings.Contains(constant, "metadata.namespace")
}

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool { return isNamed(t, "context", "Context") }

// IsResponseWriter reports whether t is http.ResponseWriter.
func IsResponseWriter(t types.Type) bool { return isNamed(t, "net/http", "ResponseWriter") }

// IsTime reports whether t is a point in time.
func IsTime(t types.Type) bool { return isNamed(t, "time", "Time") || isNamed(t, metaPkg, "Time") }

// IsDuration reports whether t is time.Duration.
func IsDuration(t types.Type) bool { return isNamed(t, "time", "Duration") }

// IsResourceName reports whether values of t name a resource for a dynamic factory or cache.
func IsResourceName(t types.Type) bool {
	return isNamed(t, schemaPkg, "GroupVersionResource") || isNamed(t, schemaPkg, "GroupVersionKind")
}

// IsAPIObject reports whether t is a Kubernetes resource, built in or custom.
func IsAPIObject(t types.Type) bool {
	return !types.IsInterface(t) && method(t, "GetObjectKind") != nil
}

// IsLogger reports whether t belongs to a logging library.
func IsLogger(t types.Type) bool {
	named := Named(t)
	return named != nil && named.Obj().Pkg() != nil && under(loggers, named.Obj().Pkg().Path())
}

// IsData reports whether values of t can hold no informer, function or state of the program.
func IsData(t types.Type) bool {
	named := Named(t)
	if named == nil || named.Obj().Pkg() == nil {
		return false
	}
	path := named.Obj().Pkg().Path()
	return IsLogger(t) || under(pure, path) && path != prometheusPkg || IsAPIObject(t) || isMessage(t)
}

// IsDeletion reports whether the named APIWrite deletes an object.
func IsDeletion(callee string) bool { return strings.HasSuffix(callee, ".Delete") }

// IsReadLock reports whether the named Lock is one that other readers share.
func IsReadLock(callee string) bool { return strings.HasSuffix(callee, ".RLock") }

// IsExchange reports whether the named Store also returns or tests the old value.
func IsExchange(callee string) bool { return strings.Contains(callee, "Swap") }

// IsDelayed reports whether the named Launch waits on a timer before it runs its function.
func IsDelayed(callee string) bool { return callee == "time.AfterFunc" }

// IsWriter reports whether the named method sends its argument on, although it returns a count too.
func IsWriter(callee string) bool { return callee == "io.Writer.Write" }

// OpensGate reports whether the named method opens a gate that holds no value.
func OpensGate(callee string) bool { return callee == gatePkg+".Gate.Open" }

// IsReadyMessage reports whether a string constant tells a supervisor that the program is ready.
func IsReadyMessage(constant string) bool { return strings.HasPrefix(constant, "READY=1") }

// Prints reports whether the named function writes its arguments to standard output or the standard logger.
func Prints(callee string) bool {
	return strings.HasPrefix(callee, "fmt.Print") || strings.HasPrefix(callee, "log.Print")
}
