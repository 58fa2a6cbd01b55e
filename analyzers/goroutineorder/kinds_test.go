package goroutineorder_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/goroutineorder"
	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/linttest"
)

// A kind is a wrong program and its twin in one: «wrong¦right» marks where they differ.
type kind struct{ name, want, source string }

var difference = regexp.MustCompile(`«([^¦]*)¦([^»]*)»`)

// A function without a body stands for code that is out of sight.
const shared = `
type table struct{ size int }
func fetch() *table
func ping() error
`

func findingsIn(t *testing.T, pkg, source string) (found []string) {
	program := enginetest.TypeCheck(t, enginetest.Package{Name: pkg, Files: []string{source + shared}})
	analyzer := goroutineorder.New(settings.Settings{Severity: "note"})
	for _, f := range enginetest.Analyze(t, []*analysis.Analyzer{analyzer}, program).Roots[0].Result.(*check.Result).Findings {
		linttest.AssertStandsAlone(t, f)
		t.Log(f.Message)
		found = append(found, string(f.Check)+" "+f.Severity.String())
	}
	return found
}

func assertKinds(t *testing.T, pkg string, kinds ...kind) {
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			assert.Equal(t, []string{k.want}, findingsIn(t, pkg, difference.ReplaceAllString(k.source, "$1")))
			assert.Empty(t, findingsIn(t, pkg, difference.ReplaceAllString(k.source, "$2")), "the twin")
		})
	}
}

func TestFirstValues(t *testing.T) {
	assertKinds(t, "main",
		kind{"store through a bare pointer", "early-reader error", `var hits *int
			func main() { «go ¦»func() { hits = new(int) }(); *hits = 1 }`},
		kind{"copy of a whole struct", "early-reader error", `var current *table
			func show(table)
			func main() { «go ¦»func() { current = fetch() }(); show(*current) }`},
		kind{"store of a whole struct", "early-reader error", `type parts struct{ routes *table }
			type proxy struct{ parts parts }
			func (p *proxy) load() { p.parts = parts{routes: fetch()} }
			func main() { p := &proxy{}; «go ¦»p.load(); log.Print(p.parts.routes.size) }`},
		kind{"a getter that owns up, to a caller who goes on", "early-reporter note", `var names []string
			func list() ([]string, error) { if len(names) == 0 { return nil, errors.New("not yet") }; return names, nil }
			func main() { «go ¦»func() { names = os.Environ() }()
				http.ListenAndServe(":80", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { all, _ := list(); fmt.Fprint(w, all) })) }`},
		kind{"what a Stop sets is not yet true", "early-reporter error", `var names []string
			func «load¦stop»() { names = os.Environ() }
			func main() { go «load¦stop»(); http.ListenAndServe(":80", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, names) })) }`},
		kind{"a getter's error that is published as a status", "early-reporter error", `var checked time.Time
			func fault() error { if checked.IsZero() { return errors.New("unchecked") }; return nil }
			func check() { if ping() == nil { checked = time.Now() } }
			func main() { «¦check()»; go wait.Until(check, time.Second, nil)
				go wait.Until(func() { status := "up"; if fault() != nil { status = "down" }; os.WriteFile("status", []byte(status), 0o600) }, time.Second, nil)
				select {} }`},
		kind{"a map that is returned beside the join", "early-reader error", `func keep(map[string]int)
			func sizes() (map[string]int, error) { var g errgroup.Group; all := map[string]int{}
				g.Go(func() error { all["one"] = fetch().size; return nil }); return all, «nil¦g.Wait()» }
			func main() { all, _ := sizes(); keep(all) }`},
		kind{"a write far below its launch", "early-reader note", `var current *table
			func one() { ping(); two() }; func two() { ping(); three() }; func three() { ping(); four() }; func four() { current = fetch() }
			func main() { «go ¦»one(); log.Print(current.size) }`},
		kind{"a gauge with no server in sight", "early-reader note", `var current *table
			func main() { «¦current = fetch()»
				prometheus.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{}, func() float64 { return float64(current.size) }))
				«current = fetch()¦»; http.ListenAndServe(":80", nil) }`},
		kind{"a gauge while a server is up", "early-reader error", `var current *table
			func main() { go http.ListenAndServe(":80", nil); «¦current = fetch()»
				prometheus.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{}, func() float64 { return float64(current.size) }))
				«current = fetch()¦»; select {} }`},
		kind{"healthy by a literal", "early-reporter error", `type disk struct{ ok bool }
			func (d *disk) check() { if ping() != nil { d.ok = false } else { d.ok = true } }
			func main() { d := &disk{ok: true}; «¦d.check()»
				go func() { for { d.check(); time.Sleep(time.Second) } }()
				http.HandleFunc("/ready", func(w http.ResponseWriter, _ *http.Request) { if !d.ok { w.WriteHeader(503) } })
				http.ListenAndServe(":80", nil) }`},
		kind{"healthy by a store", "early-reporter error", `type disk struct{ ok atomic.Bool }
			func newDisk() *disk { d := &disk{}; «d.ok.Store(true)¦»; return d }
			func (d *disk) watch() { for range time.Tick(time.Second) { d.ok.Store(ping() == nil) } }
			func (d *disk) readyz(w http.ResponseWriter, _ *http.Request) { if !d.ok.Load() { http.Error(w, "down", 503) } }
			func main() { d := newDisk(); go d.watch(); http.ListenAndServe(":80", http.HandlerFunc(d.readyz)) }`},
		kind{"healthy for want of an error", "early-reporter error", `type disk struct{ fault error }
			func (d *disk) watch() { for { d.fault = ping(); time.Sleep(time.Second) } }
			func (d *disk) readyz(w http.ResponseWriter, _ *http.Request) { if d.fault != nil { http.Error(w, "down", 503) } }
			func main() { d := &disk{«¦fault: errors.New("unchecked")»}; go d.watch(); http.ListenAndServe(":80", http.HandlerFunc(d.readyz)) }`},
		kind{"healthy by a status word", "early-reporter error", `type disk struct{ status string; send func(string) }
			func (d *disk) check() { if ping() != nil { d.status = "down" } else { d.status = "ok" } }
			func send(string)
			func main() { d := &disk{status: "ok", send: send}; «¦d.check()»
				go wait.Forever(d.check, time.Second); go wait.Forever(func() { d.send(d.status) }, time.Second); select {} }`},
		kind{"leader until told otherwise", "early-reporter error", `type node struct{ leads bool }
			func (n *node) sweep() { if n.leads { os.RemoveAll("shared") } }
			func main() { n := &node{«leads: true¦»}
				go wait.Forever(func() { n.leads = ping() == nil }, time.Second); go wait.Forever(n.sweep, time.Second); select {} }`},
		kind{"a liveness page that the next check corrects", "early-reporter note", `type disk struct{ ok bool }
			func main() { d := &disk{«ok: true¦»}; go wait.Forever(func() { d.ok = ping() == nil }, time.Second)
				http.HandleFunc("/live", func(w http.ResponseWriter, _ *http.Request) { if !d.ok { w.WriteHeader(500) } })
				http.ListenAndServe(":80", nil) }`},
		kind{"a status page", "early-reporter note", `var peers []string
			func find() []string
			func showStatus(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, peers) }
			func main() { «go ¦»func() { peers = find() }(); http.ListenAndServe(":80", http.HandlerFunc(showStatus)) }`},
		kind{"a field of a struct that is stored whole", "early-reader error", `var now struct{ routes *table }
			func main() { go func() { now = struct{ routes *table }{fetch()} }(); «¦if now.routes != nil» { log.Print(now.routes.size) } }`},
		kind{"a value that the reporter takes for optional", "early-reporter error", `var current *table; var send func(*table)
			func main() { go func() { current = fetch() }(); go wait.Forever(func() { t := current; «¦if t == nil { t = &table{} }»; send(t) }, 1); select {} }`},
		kind{"a filter that is skipped while nil", "early-reporter error", `var banned *table
			func main() { go func() { banned = fetch() }()
				http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
					«¦if banned == nil { w.WriteHeader(503); return }»
					if banned != nil && banned.size > 0 { w.WriteHeader(403) } })
				http.ListenAndServe(":80", nil) }`},
		kind{"the second caller of a getter", "early-reader error", `var current *table
			func get() *table { return current }
			func main() { «go ¦»func() { current = fetch() }(); log.Print(get() == nil); log.Print(get().size) }`},
		kind{"a timer gives a head start", "early-reader note", `var current *table
			func main() { «go ¦»func() { current = fetch() }(); for range time.Tick(time.Minute) { log.Print(current.size) } }`},
	)
}

func TestPromises(t *testing.T) {
	const notify = `daemon.SdNotify(false, daemon.SdNotifyReady)`
	assertKinds(t, "main",
		kind{"notified before a goroutine binds", "early-ready error", `
			func main() { «¦l, _ := net.Listen("tcp", ":80")»
				go func() { «l, _ := net.Listen("tcp", ":80")¦»; http.Serve(l, nil) }(); ` + notify + `; select {} }`},
		kind{"notified by a helper, beside a side door", "early-ready error", `func tell() { log.Print(` + notify + `) }
			func main() { go http.ListenAndServe(":6060", nil)
				«tell()¦»; l, _ := net.Listen("tcp", ":80"); «¦tell()»; http.Serve(l, nil) }`},
		kind{"notified before a sibling loads", "early-ready error", `var names map[string]bool
			func read() map[string]bool
			func main() { l, _ := net.Listen("tcp", ":80"); «go ¦»func() { names = read() }(); ` + notify + `
				http.Serve(l, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { if !names[r.Host] { http.NotFound(w, r) } })) }`},
		kind{"started is sent before the bind", "early-ready error", `
			func serve(started chan<- struct{}) { «started <- struct{}{}¦»; l, _ := net.Listen("tcp", ":80"); «¦started <- struct{}{}»; http.Serve(l, nil) }
			func main() { started := make(chan struct{}); go serve(started); <-started; http.Get("http://localhost") }`},
		kind{"started is closed beside the bind", "early-ready error", `type server struct{ ready chan struct{} }
			func (s *server) run() { «go http.ListenAndServe(":80", nil)¦l, _ := net.Listen("tcp", ":80"); go http.Serve(l, nil)»; close(s.ready) }
			func main() { s := &server{ready: make(chan struct{})}; go s.run(); <-s.ready; http.Get("http://localhost") }`},
		kind{"a health status is heard only once it is served", "early-ready error", `
			func listen(address string) net.Listener { l, _ := net.Listen("tcp", address); return l }
			func main() { status, admin := health.NewServer(), grpc.NewServer(); «go admin.Serve(listen(":81"))¦»
				status.SetServingStatus("", health.Serving); ping(); l := listen(":80"); «¦go admin.Serve(listen(":81"))»; http.Serve(l, nil) }`},
		kind{"a probe's flag is raised before the bind", "early-ready error", `var ready atomic.Bool
			func main() { probes := http.NewServeMux()
				probes.HandleFunc("/readyz", func(w http.ResponseWriter, _ *http.Request) { if !ready.Load() { w.WriteHeader(503) } })
				go http.ListenAndServe(":81", probes)
				«ready.Store(true)¦»; ping(); l, _ := net.Listen("tcp", ":80"); «¦ready.Store(true)»; http.Serve(l, http.NotFoundHandler()) }`},
		kind{"the tasks of another subcommand", "early-ready error", `
			func tell(g *run.Group) { g.Add(func() error { ` + notify + `; return ping() }, func(error) {}) }
			func bind(g *run.Group) { g.Add(func() error { return http.ListenAndServe(":80", nil) }, func(error) {}) }
			func main() { var g run.Group
				«tell(&g); bind(&g)¦map[string]func(*run.Group){"tell": tell, "bind": bind}[os.Args[1]](&g)»; g.Run() }`},
		kind{"a port for metrics can come later", "early-ready error", `
			func side() { routes := http.NewServeMux(); routes.Handle(«"/orders"¦"/metrics"», http.NotFoundHandler()); http.ListenAndServe(":81", routes) }
			func main() { go side(); ` + notify + `; select {} }`},
		kind{"closed and set in one hold of a lock", "early-ready error", `var mu sync.Mutex; var current *table
			func main() { changed := make(chan struct{})
				go func() { next := fetch(); «close(changed); mu.Lock()¦mu.Lock(); close(changed)»; current = next; mu.Unlock() }()
				<-changed; mu.Lock(); log.Print(current.size); mu.Unlock() }`},
		kind{"a setter that takes a phase", "early-ready error", `var ready atomic.Int32; var current *table
			func setReady(phase int32) { if phase == 1 { ready.Store(1); return }; ready.Store(phase) }
			func main() { go func() { setReady(«1¦2»); current = fetch(); setReady(1) }()
				http.HandleFunc("/readyz", func(w http.ResponseWriter, _ *http.Request) { if ready.Load() != 1 { w.WriteHeader(503) } })
				http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, current.size) })
				http.ListenAndServe(":80", nil) }`},
		kind{"only an honest probe keeps requests away", "early-ready error", `var ready atomic.Bool; var current *table
			func main() { go func() { «ready.Store(true)¦»; current = fetch(); «¦ready.Store(true)» }()
				http.HandleFunc("/readyz", func(w http.ResponseWriter, _ *http.Request) { if !ready.Load() { w.WriteHeader(503) } })
				http.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, current.size) })
				http.ListenAndServe(":80", nil) }`},
	)
}

func TestLifeCycle(t *testing.T) {
	assertKinds(t, "library",
		kind{"Close after New", "early-reader error", `type Pump struct{ quit chan struct{} }
			func New() *Pump { p := &Pump{«¦quit: make(chan struct{})»}; go p.run(); return p }
			func (p *Pump) run() { «p.quit = make(chan struct{})¦»; <-p.quit }
			func (p *Pump) Close() { close(p.quit) }`},
		kind{"a getter after Start", "early-reader error", `type Server struct{ l net.Listener }
			func (s *Server) Start() { «go ¦»func() { s.l, _ = net.Listen("tcp", ":80") }() }
			func (s *Server) Addr() net.Addr { return s.l.Addr() }`},
		kind{"a getter with a signal to wait for", "early-reader error", `type Server struct{ l net.Listener; up chan struct{} }
			func New() *Server { return &Server{up: make(chan struct{})} }
			func (s *Server) Start() { go func() { s.l, _ = net.Listen("tcp", ":80"); «¦close(s.up)» }() }
			func (s *Server) Up() <-chan struct{} { return s.up }
			func (s *Server) Addr() net.Addr { return s.l.Addr() }`},
		kind{"Shutdown beside a Run that blocks", "early-reader note", `type Server struct{ web *http.Server }
			func New() *Server { return &Server{«¦web: &http.Server{}»} }
			func (s *Server) Run() error { «s.web = &http.Server{}¦»; return s.web.ListenAndServe() }
			func (s *Server) Shutdown() { if s.web != nil { s.web.Close() } }`},
		kind{"a Stop that the package's own use leaves out", "early-reader note", `type Server struct{ web *http.Server }
			func New() *Server { return &Server{«¦web: &http.Server{}»} }
			func (s *Server) Start() { go func() { «s.web = &http.Server{}¦»; s.web.ListenAndServe() }() }
			func (s *Server) Stop() { s.web.Close() }
			func Run() { New().Start(); select {} }`},
		kind{"a constructor that the package calls too", "early-reader note", `type Server struct{ quit chan struct{} }
			func New() *Server { return &Server{«¦quit: make(chan struct{})»} }
			func (s *Server) Run() { «s.quit = make(chan struct{})¦»; for { select { case <-s.quit: return; case <-time.After(time.Second): ping() } } }
			func (s *Server) Shutdown() { close(s.quit) }
			func Command() func() { return func() { New().Run() } }`},
		kind{"Stop is overwritten", "early-reader note", `type Pump struct{ on atomic.Bool }
			func (p *Pump) Start() { «¦p.on.Store(true)»; go func() { «p.on.Store(true)¦»; for p.on.Load() { ping() } }() }
			func (p *Pump) Stop() { p.on.Store(false) }`},
		kind{"Stop takes it for not running", "early-reader note", `type Pump struct{ on atomic.Bool; quit chan struct{} }
			func New() *Pump { return &Pump{quit: make(chan struct{})} }
			func (p *Pump) Start() { «¦p.on.Store(true)»; go func() { «p.on.Store(true)¦»; <-p.quit }() }
			func (p *Pump) Stop() { if p.on.Load() { close(p.quit) } }`},
	)
	assertKinds(t, "main",
		kind{"Shutdown on a signal", "early-reader error", `type app struct{ web *http.Server }
			func (a *app) run() { «a.web = &http.Server{}¦»; a.web.ListenAndServe() }
			func main() { a := &app{«¦web: &http.Server{}»}; signals := make(chan os.Signal); go a.run(); <-signals; a.web.Shutdown(context.TODO()) }`},
		kind{"two uses and one launch", "early-reader error", `type app struct{ web *http.Server }
			func (a *app) close() { a.web.Close() }
			func main() { a := &app{«¦web: &http.Server{}»}; signals := make(chan os.Signal)
				go func() { <-signals; a.close() }()
				go func() { «a.web = &http.Server{}¦»; a.web.ListenAndServe() }()
				log.Print(a.web.Addr) }`},
		kind{"a phase that is changed in the same hold of a lock", "early-reader error", `type app struct{ mu sync.Mutex; phase int; cancel func() }
			func (a *app) start() { a.mu.Lock(); defer a.mu.Unlock(); a.phase = len(os.Args); _, a.cancel = context.WithCancel(context.TODO()) }
			func (a *app) interrupt() { a.mu.Lock(); defer a.mu.Unlock(); «a.cancel()¦if a.phase > 1 { a.cancel() }» }
			func main() { a := &app{}; go a.start(); ping(); a.interrupt() }`},
		kind{"a deferred Stop", "early-reader error", `type app struct{ cancel func() }
			func (a *app) start() { «go ¦»func() { _, a.cancel = context.WithCancel(context.TODO()) }() }
			func (a *app) stop() { a.cancel() }
			func main() { a := &app{}; a.start(); defer a.stop(); ping() }`},
		kind{"an actor's interrupt", "early-reader error", `
			func main() { var g run.Group; var l net.Listener; «¦l, _ = net.Listen("tcp", ":80")»
				g.Add(func() error { «l, _ = net.Listen("tcp", ":80")¦»; return http.Serve(l, nil) }, func(error) { l.Close() })
				g.Add(ping, func(error) {}); g.Run() }`},
	)
}

func TestWhatGivesOrder(t *testing.T) {
	assertKinds(t, "main",
		kind{"a lock that the writer releases", "early-reader error", `var mu sync.Mutex; var current *table
			func main() { «¦mu.Lock()»; go func() { «mu.Lock()¦»; defer mu.Unlock(); current = fetch() }(); show() }
			func show() { mu.Lock(); defer mu.Unlock(); log.Print(current.size) }`},
		kind{"a phase that comes after the write", "early-reader error", `var phase atomic.Int32; var current *table
			func enter(next int32) { phase.Store(next) }
			func main() { go func() { enter(1); if ping() == nil { current = fetch() }; enter(2) }(); «¦if phase.Load() == 2» { log.Print(current.size) } }`},
		kind{"a wait that is out of sight", "early-reader error", `var current *table
			func waitUntilUp()
			func main() { go func() { current = fetch() }(); «ping()¦waitUntilUp()»; log.Print(current.size) }`},
		kind{"a port that the kernel picks", "early-reader error", `var current *table
			func main() { l, _ := net.Listen("tcp", «":80"¦":0"»)
				go http.Serve(l, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { log.Print(current.size) }))
				current = fetch(); fmt.Println(l.Addr()); select {} }`},
		kind{"a flag that is set under the same lock", "early-reader error", `var mu sync.Mutex; var open bool; var current *table
			func main() { go func() { mu.Lock(); defer mu.Unlock(); open = true; current = fetch() }()
				mu.Lock(); defer mu.Unlock(); «¦if open» { log.Print(current.size) } }`},
		kind{"work from outside gives none", "early-reader note", `type watcher struct{ current *table }
			func updates() <-chan int
			func (w *watcher) watch(all <-chan int) { for range all { log.Print(w.current.size) } }
			func main() { w := &watcher{}; «go w.watch(updates())¦»; w.current = fetch(); «¦go w.watch(updates())»; select {} }`},
		kind{"a metric that is made later", "early-reader error", `type pump struct{ turns prometheus.Collector }
			func counter() prometheus.Collector
			func main() { p := &pump{}; «¦p.turns = counter()»; go func() { p.turns.Describe(nil) }(); «p.turns = counter()¦»; select {} }`},
	)
}

func TestLibrariesThatNoTableDescribes(t *testing.T) {
	program := func(before, start string) string {
		return `var current *table
			func show() { log.Print(current.size) }
			func main() { ` + before + `; «¦current = fetch()»; ` + start + `; «current = fetch()¦»; select {} }`
	}
	const route = `r := bus.NewRouter(); r.Group("/v1").GET("/", func(*bus.Context) { show() })`
	assertKinds(t, "main",
		kind{"a subscription", "early-reader error", program(`c := bus.Prepare(bus.Options{})`, `c.Subscribe("news", show)`)},
		kind{"a connection", "early-reader error", program(`options := bus.Options{OnMessage: show}`, `bus.Connect(options)`)},
		kind{"a scheduler", "early-reader error", program(`s := bus.NewScheduler(); s.AddFunc("hourly", show)`, `s.Start()`)},
		kind{"a router that is served", "early-reader error", program(route, `go http.ListenAndServe(":80", r)`)},
		kind{"a router that runs itself", "early-reader error", program(route, `go r.Run(":80")`)},
	)
	t.Run("a constructor of a package that has started something else", func(t *testing.T) {
		assert.Empty(t, findingsIn(t, "main", difference.ReplaceAllString(program(`bus.StartAll()`, `bus.NewJob(show)`), "$1")))
	})
	t.Run("a callback that is only kept", func(t *testing.T) {
		source := difference.ReplaceAllString(program(`ping()`, `bus.Prepare(bus.Options{OnMessage: show})`), "$1")
		assert.Empty(t, findingsIn(t, "main", source))
	})
}
