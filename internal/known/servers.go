package known

// serverCalls lists the calls that launch functions, serve requests or announce readiness.
var serverCalls = []row[Role]{
	{Launch, "sync", "WaitGroup.Go"},
	{Launch, "time", "AfterFunc"},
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
	{Serve, "net/http/httptest", "NewServer NewTLSServer"},
	{Serve, "google.golang.org/grpc", "Server.Serve"},
	{Hold, prometheusPkg, "NewGaugeFunc NewCounterFunc NewUntypedFunc"},
	{Collect, prometheusPkg, "Register MustRegister Registerer.Register Registerer.MustRegister"},
	{Collect, prometheusPkg, "Registry.Register Registry.MustRegister"},
	{Collect, prometheusPkg + "/promauto", "NewGaugeFunc NewCounterFunc Factory.NewGaugeFunc Factory.NewCounterFunc"},
	{Announce, "github.com/coreos/go-systemd/daemon", "SdNotify"},
}
