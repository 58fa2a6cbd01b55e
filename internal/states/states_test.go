package states_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/states"
)

const prelude = `
var name *string
func fetch() *string
func load() { name = fetch() }
func show() { log.Print(*name) }
`

func gather(t *testing.T, source string) (*enginetest.World, *states.Program) {
	w := enginetest.Main(t, source+prelude)
	return w, states.Gather(order.New(w.World))
}

func stateNamed(t *testing.T, program *states.Program, name string) *states.State {
	i := slices.IndexFunc(program.States, func(s *states.State) bool { return s.String() == name })
	require.GreaterOrEqual(t, i, 0, "no state %s", name)
	return program.States[i]
}

func worstUse(s *states.State) (worst states.Use) {
	for _, use := range s.Uses(s.Reads) {
		if use.Verdict > worst.Verdict {
			worst = use
		}
	}
	return worst
}

func TestVerdicts(t *testing.T) {
	for name, c := range map[string]struct {
		want   order.Verdict
		reason string
		source string
	}{
		"siblings":   {order.Early, "load", `func main() { go load(); go show() }`},
		"set later":  {order.Early, "load", `func main() { go show(); load() }`},
		"other join": {order.Early, "load", `func main() { var g sync.WaitGroup; go load(); g.Go(func() { fetch() }); g.Wait(); show() }`},
		"set first":  {order.Ordered, "load sets it first", `func main() { load(); go show() }`},
		"joined":     {order.Ordered, "signal", `func main() { done := make(chan int); go func() { load(); close(done) }(); <-done; show() }`},
		"read first": {order.Ordered, "meant to see", `func main() { show(); go load() }`},
		"under lock": {order.Ordered, "lock", `var mu sync.Mutex
			func main() { mu.Lock(); go func() { mu.Lock(); show() }(); load(); mu.Unlock() }`},
		"unseen wait": {order.Unknown, "cannot tell for what", `func signal() chan int; func main() { go load(); <-signal(); show() }`},
		"counted results": {order.Unknown, "cannot tell for what", `func start() { done := make(chan error)
			go func() { load(); done <- nil }(); go func() { done <- nil }(); for range 2 { <-done } }
			func main() { start(); show() }`},
		"joined errors": {order.Unknown, "cannot tell", `func start() error { var g errgroup.Group
			g.Go(func() error { load(); return nil }); return errors.Join(os.Chdir("/"), g.Wait()) }
			func main() { if start() == nil { show() } }`},
		"timeout": {order.Early, "load", `func main() { done := make(chan int); go func() { load(); close(done) }()
			select { case <-done: case <-time.After(time.Second): }; show() }`},
		"accept loop": {order.Early, "load", `func main() { l, _ := net.Listen("tcp", ":80"); go load(); for { l.Accept(); go show() } }`},
		"handshake": {order.Early, "load", `func main() { go load()
			pick := func(*tls.ClientHelloInfo) (*tls.Certificate, error) { show(); return nil, nil }
			(&http.Server{TLSConfig: &tls.Config{GetCertificate: pick}}).ListenAndServeTLS("", "") }`},
		"up before it is set": {order.Early, "load", `var up, stop = make(chan struct{}), make(chan struct{})
			func await() error { select { case <-up: return nil; case <-stop: return os.ErrClosed } }
			func main() { go func() { close(up); load() }(); if await() == nil { show() } }`},
		"retried by a helper": {order.Unknown, "cannot tell for what", `func try(n int, do func() error) (err error) {
			for range n { if err = do(); err == nil { break }; time.Sleep(1) }; return err }
			func main() { go load(); if try(len(os.Args), func() error { if name == nil { return os.ErrNotExist }; return nil }) == nil { show() } }`},

		"remote procedure": {order.Early, "load", `type names struct{}; func (names) Get(int, *int) error { show(); return nil }
			func main() { rpc.Register(names{}); go rpc.Accept(nil); load() }`},
		"after a cancel": {order.Ordered, "signal", `func main() { loaded, tell := context.WithCancel(context.Background())
			context.AfterFunc(loaded, show); load(); tell() }`},
		"list that stays empty": {order.Ordered, "peers", `var peers []string
			func main() { go func() { load(); peers = append(peers, "one") }(); for range peers { show() } }`},
		"pushed once it is set": {order.Unknown, "filled only once", `var hooks sync.Map
			func main() { go func() { load(); hooks.Store(1, 1) }(); hooks.Range(func(any, any) bool { show(); return true }) }`},
		"bit of a mask": {order.Unknown, "changes once", `var parts atomic.Uint32
			func main() { go func() { load(); parts.Or(1) }(); go func() { parts.Or(2) }(); if parts.Load() == 3 { show() } }`},
		"behind an interceptor": {order.Unknown, "holds requests back", `var open atomic.Bool
			type service struct{}; func (service) Get() { show() }
			func main() { go func() { load(); open.Store(true) }()
				server := grpc.NewServer(grpc.UnaryInterceptor(func(ctx context.Context, in any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
					if !open.Load() { return nil, os.ErrClosed }; return next(ctx, in) }))
				server.RegisterService(nil, interface{ Get() }(service{})); server.Serve(nil) }`},
		"error that is set with it": {order.Early, "load", `var failure error
			func main() { go func() { load(); failure = os.Chdir("/") }(); if failure == nil { show() } }`},
		"count in a step that can fail": {order.Early, "load", `var loads atomic.Int32
			func reset() error { loads.Load(); return os.Chdir("/") }
			func main() { if reset() == nil { go show() }; load(); loads.Add(1) }`},
		"copied with its flag": {order.Unknown, "copies it", `var mu sync.Mutex; var set bool
			func main() { go func() { mu.Lock(); name = fetch(); set = true; mu.Unlock(); load(); show() }()
				mu.Lock(); copied, ok := name, set; mu.Unlock(); if ok { log.Print(*copied) } }`},
		"launched by init": {order.Early, "load", `func init() { go load() }; func main() { show() }`},
		"any port": {order.Unknown, "kernel", `func main() { l, _ := net.ListenTCP("tcp", &net.TCPAddr{})
			go http.Serve(l, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { show() })); load() }`},
		"placeholder": {order.Unknown, "replaced", `var answer func()
			func main() { answer = func() {}; go func() { load(); answer = show }(); go func() { answer() }() }`},
		"unseen caller": {order.Unknown, "out of sight", `func keep(func()); func main() { keep(show); go load() }`},
	} {
		t.Run(name, func(t *testing.T) {
			_, program := gather(t, c.source)
			use := worstUse(stateNamed(t, program, "name"))
			assert.Equal(t, c.want.String(), use.Verdict.String(), use.Reason)
			assert.Contains(t, use.Reason, c.reason)
			assert.Equal(t, c.want == order.Early, use.Race != nil)
		})
	}
}

func TestTheLineToEdit(t *testing.T) {
	for name, source := range map[string]string{
		"the reader's launch": `func main() { go load()
			go show() // @edit
		}`,
		"the launch that a function returns from": `func start() {
			go load() // @edit
		}
		func main() { start(); show() }`,
		"the server, not its routes": `func main() { go load()
			http.HandleFunc("/", func(http.ResponseWriter, *http.Request) { show() })
			http.ListenAndServe(":80", nil) // @edit
		}`,
	} {
		t.Run(name, func(t *testing.T) {
			w, program := gather(t, source)
			assert.Equal(t, "edit", w.Label(worstUse(stateNamed(t, program, "name")).Fork))
		})
	}
}

func TestAFlagThatIsRaisedWithoutLookingBeginsRaised(t *testing.T) {
	const check = `go func() { up.Store(fetch() != nil) }(); log.Print(up.Load()) }; var up atomic.Bool`
	_, program := gather(t, `func main() { up.Store(true); `+check)
	assert.Equal(t, ir.NonZero, stateNamed(t, program, "up").First)
	_, program = gather(t, `func main() { if fetch() != nil { up.Store(true) }; `+check)
	assert.Equal(t, ir.IsZero, stateNamed(t, program, "up").First)
}

func TestAudiences(t *testing.T) {
	const serve = `func(w http.ResponseWriter, _ *http.Request) { log.Print(ready.Load()) }); ready.Store(true); http.ListenAndServe(":80", nil) }`
	for source, want := range map[string]states.Audience{
		`var done = make(chan int); func main() { close(done) }`:                                           states.Anyone,
		`var ready atomic.Bool; func main() { http.HandleFunc("/work", ` + serve:                           states.Worker,
		`var ready = make(chan int); func Ready() chan int { return ready }; func main() { close(ready) }`: states.Caller,
		`var ready atomic.Bool; func main() { http.HandleFunc("/readyz", ` + serve:                         states.Balancer,
		`func main() { daemon.SdNotify(false, daemon.SdNotifyReady) }`:                                     states.Supervisor,
		`func notify(string); func main() { notify("READY=1") }`:                                           states.Supervisor,
		`var started sync.WaitGroup; func main() { started.Done() }`:                                       states.Worker,
		`var onReady func(); func main() { onReady() }`:                                                    states.Caller,
	} {
		_, program := gather(t, source)
		require.Len(t, program.Announcements, 1, source)
		assert.Equal(t, want, program.Announcements[0].Audience, source)
	}
}

func TestAHookThatEveryCallerLeavesOutAnnouncesNothing(t *testing.T) {
	_, program := gather(t, `func serve(onReady func()) { if onReady != nil { onReady() } }; func main() { serve(nil) }`)
	assert.Empty(t, program.Announcements)
}

func TestASignalWithSeveralSourcesMayStandForThePort(t *testing.T) {
	for other, unbound := range map[string]bool{"": true, "go tell()": false} {
		_, program := gather(t, `var connected = make(chan int)
			func tell() { connected <- 1 }
			func main() { go func() { <-connected; daemon.SdNotify(false, daemon.SdNotifyReady) }()
				tell(); `+other+`; net.Listen("tcp", ":80") }`)
		require.Len(t, program.Announcements, 1)
		_, found := program.Announcements[0].UnboundPort()
		assert.Equal(t, unbound, found, other)
	}
}
