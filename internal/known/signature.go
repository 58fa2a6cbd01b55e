package known

import (
	"go/types"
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
	// ServesRequests marks an HTTP, gRPC or admission handler.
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
	case name == "Handle" && results.Len() == 1 && isNamed(results.At(0).Type(), admissionPkg, "Response"):
		return ServesRequests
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
