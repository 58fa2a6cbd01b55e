package known

import (
	"slices"
	"strings"
)

// serverCalls lists the calls that launch functions, serve requests or announce readiness.
var serverCalls = []row[Role]{
	{Launch, "sync", "WaitGroup.Go"},
	{Launch, "time", "AfterFunc"},
	{Launch, "github.com/sourcegraph/conc", "WaitGroup.Go"},
	{Join, "github.com/sourcegraph/conc", "WaitGroup.Wait"},
	{Launch, "gopkg.in/tomb.v2", "Tomb.Go"},
	{Join, "gopkg.in/tomb.v2", "Tomb.Wait"},
	{Launch, "golang.org/x/sync/errgroup", "Group.Go Group.TryGo"},
	{Launch, waitPkg, "Group.Start Group.StartWithChannel Group.StartWithContext"},
	{Enlist, "github.com/oklog/run", "Group.Add"},
	{RunEnlisted, "github.com/oklog/run", "Group.Run"},
	{Enlist, apiServerPkg, "GenericAPIServer.AddPostStartHook GenericAPIServer.AddPostStartHookOrDie"},
	{Enlist, apiServerPkg, "Config.AddPostStartHook Config.AddPostStartHookOrDie"},
	{Handle, "net/http", "Handle HandleFunc ServeMux.Handle ServeMux.HandleFunc"},
	{Handle, "google.golang.org/grpc", "Server.RegisterService ServiceRegistrar.RegisterService"},
	{Serve, "net/http", "Serve ServeTLS ListenAndServe ListenAndServeTLS"},
	{Serve, "net/http", "Server.Serve Server.ServeTLS Server.ListenAndServe Server.ListenAndServeTLS"},
	{Handle, "net/rpc", "Register RegisterName Server.Register Server.RegisterName"},
	{Serve, "net/rpc", "Accept ServeConn Server.Accept Server.ServeConn"},
	{Serve, "net/http/httptest", "NewServer NewTLSServer"},
	{Serve, "google.golang.org/grpc", "Server.Serve"},
	{Alias, otelHTTPPkg, "NewHandler WithRouteTag"},
	{Alias, prometheusPkg + "/promhttp", `InstrumentHandlerCounter InstrumentHandlerDuration InstrumentHandlerInFlight
		InstrumentHandlerRequestSize InstrumentHandlerResponseSize InstrumentHandlerTimeToWriteHeader InstrumentMetricHandler`},
	{Collect, otelPkg, "Meter.RegisterCallback WithInt64Callback WithFloat64Callback"},
	{Collect, "expvar", "Publish"},
	{Collect, "github.com/VictoriaMetrics/metrics", "NewGauge GetOrCreateGauge Set.NewGauge Set.GetOrCreateGauge"},
	{Hold, prometheusPkg, "NewGaugeFunc NewCounterFunc NewUntypedFunc"},
	{Collect, prometheusPkg, "Register MustRegister Registerer.Register Registerer.MustRegister"},
	{Collect, prometheusPkg, "Registry.Register Registry.MustRegister"},
	{Collect, prometheusPkg + "/promauto", "NewGaugeFunc NewCounterFunc Factory.NewGaugeFunc Factory.NewCounterFunc"},
	{Announce, "github.com/coreos/go-systemd/daemon", "SdNotify"},
}

const (
	otelPkg     = "go.opentelemetry.io/otel/metric"
	otelHTTPPkg = "go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"
)

// The verbs by which a library that no table describes tells when it runs the functions that it is given.
var (
	startVerbs     = setOf("start")
	runVerbs       = setOf("run serve listen watch")
	subscribeWords = setOf("subscribe watch consume notify afterfunc")
	connectVerbs   = setOf("connect dial join create listen")
	routeVerbs     = setOf("get post put patch delete head options any all handle handler method use to")
	immediateVerbs = setOf("route group walk range each foreach visit")
)

// SaysStart reports whether a library's function is named as one that sets its receiver going.
func SaysStart(name string) bool { return begins(name, startVerbs) }

// SaysRun reports whether a library's function is named as one that runs or serves what has been registered.
func SaysRun(name string) bool { return begins(name, runVerbs) }

// SaysSubscribe reports whether a library's function is named as one that calls back from now on.
func SaysSubscribe(name string) bool {
	return mentions(name, subscribeWords) || begins(name, subscribeWords)
}

// SaysConnect reports whether a library's function is named as one that opens a connection or a port.
func SaysConnect(name string) bool { return begins(name, connectVerbs) }

// SaysRoute reports whether a library's function is named as one that takes a request handler or middleware.
func SaysRoute(name string) bool { return begins(name, routeVerbs) }

// SaysNotAtStart reports whether a library's function is named as one that calls back at once, or only on the way down.
func SaysNotAtStart(name string) bool {
	return begins(name, immediateVerbs) || mentions(name, stopWords)
}

// binds holds the calls that bind a port, whether or not they go on to serve it.
var binds = setOf(`net.Listen net.ListenTCP net.ListenUDP net.ListenUnix net.ListenPacket net.ListenConfig.Listen
	net.ListenConfig.ListenPacket crypto/tls.Listen github.com/gin-gonic/gin.Engine.Run github.com/gin-gonic/gin.Engine.RunTLS
	github.com/labstack/echo/v4.Echo.Start github.com/labstack/echo/v4.Echo.StartTLS github.com/gofiber/fiber/v2.App.Listen
	github.com/gofiber/fiber/v3.App.Listen`)

// Binds reports whether the named function binds a port.
func Binds(callee string) bool {
	return binds[callee] || strings.Contains(callee, ".ListenAndServe")
}

// ListensToPeers reports whether the named method blocks until a peer connects, or sends a datagram.
func ListensToPeers(callee string) bool {
	member, ok := strings.CutPrefix(callee, "net.")
	return ok && (strings.Contains(member, "Listener.Accept") || strings.Contains(member, "Conn.ReadFrom") && member != "TCPConn.ReadFrom")
}

// HasPort reports whether the type, spelled "path.Name", is a network address with a PortField.
func HasPort(name string) bool { return name == "net.TCPAddr" || name == "net.UDPAddr" }

// PortField holds the port of such an address.
const PortField = "Port"

var connectionHooks = setOf("ConnState ConnContext GetCertificate GetConfigForClient VerifyPeerCertificate VerifyConnection")

// IsConnectionHook reports whether a field of a server, or of its TLS configuration, holds what it calls for each connection.
func IsConnectionHook(field string) bool { return connectionHooks[field] }

// ServesEveryMethod reports whether the named function makes a request of each exported method that takes two arguments.
func ServesEveryMethod(callee string) bool { return pathOf(callee) == "net/rpc" }

// HasDefaultRouter reports whether the named function is of a package that keeps one router for the whole process.
func HasDefaultRouter(callee string) bool {
	return pathOf(callee) == "net/http" || pathOf(callee) == "net/rpc"
}

// PicksPort reports whether the named function serves on a port that the kernel picks.
func PicksPort(callee string) bool { return strings.HasPrefix(callee, "net/http/httptest.New") }

// IsAnyPort reports whether an address leaves the choice of the port to the kernel.
func IsAnyPort(address string) bool { return strings.HasSuffix(address, ":0") }

// Dials reports whether the named function connects to a port, and so can tell that it is bound.
func Dials(callee string) bool {
	return strings.HasPrefix(callee, "net.Dial") || callee == "net/http.Get" || strings.HasPrefix(callee, "net/http.Client.")
}

// ServesHealth reports whether the named method is the one through which gRPC's health service is served.
func ServesHealth(callee string) bool { return callee == "google.golang.org/grpc.Server.Serve" }

// IsStopSignal reports whether a receive of the type, from the result of the named function, waits for the order to stop.
func IsStopSignal(received, source string) bool {
	return received == "os.Signal" || source == "context.Context.Done"
}

// strictReceivers begin the names of the inert methods that panic on a nil receiver: metrics, timers, loggers and the like.
var strictReceivers = []string{
	prometheusPkg + ".", otelPkg + ".", "regexp.Regexp.", "time.Ticker.", "time.Timer.", "k8s.io/client-go/tools/record.",
	"strings.Replacer.", "log.Logger.", "log/slog.Logger.", "go.uber.org/zap.Logger.", "go.uber.org/zap.SugaredLogger.",
}

// NeedsReceiver reports whether the named inert method panics if its receiver has not been made.
func NeedsReceiver(callee string) bool {
	return slices.ContainsFunc(strictReceivers, func(prefix string) bool { return strings.HasPrefix(callee, prefix) })
}

// IsDenial reports whether an HTTP status says that the client may not do what it asks.
func IsDenial(status int64) bool { return status == 401 || status == 403 }

// IsBadRequest reports whether an HTTP status only finds fault with the form of a request.
func IsBadRequest(status int64) bool { return status == 400 || status == 405 || status == 415 }

// IsErrorStatus reports whether an HTTP status says that a request has not been served, other than "not found".
func IsErrorStatus(status int64) bool { return status >= 400 && status < 600 && status != 404 }
