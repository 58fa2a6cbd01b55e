package known

import "go/types"

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool { return isNamed(t, "context", "Context") }

// IsResponseWriter reports whether t is http.ResponseWriter.
func IsResponseWriter(t types.Type) bool { return isNamed(t, "net/http", "ResponseWriter") }

// IsConnection reports whether t is net.Conn.
func IsConnection(t types.Type) bool { return isNamed(t, "net", "Conn") }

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
