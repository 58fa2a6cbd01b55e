package harm_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/states"
)

// worstRace returns the worst harm among the reads that can come before a first write.
func worstRace(t *testing.T, source string) (worst harm.Harm) {
	races := 0
	for _, s := range states.Gather(order.New(enginetest.Main(t, source).World)).States {
		for _, use := range s.Uses(s.Reads) {
			if use.Race == nil {
				continue
			}
			races++
			if end := harm.OfRace(use.Race); end.Level >= worst.Level {
				worst = end
			}
		}
	}
	require.NotZero(t, races)
	return worst
}

const child = `var child *os.Process; var halted bool; var gone = make(chan int)
	func spawn() { defer close(gone); %s; child, _ = os.StartProcess("tunnel", nil, nil); child.Wait() }
	func halt() { %s; if child != nil { child.Kill() }; <-gone }
	func main() { go spawn(); halt() }`

func TestRaces(t *testing.T) {
	for name, c := range map[string]struct {
		want         harm.Level
		does, source string
	}{
		"nil ticker": {harm.Lasts, "panic", `var ticker *time.Ticker
			func main() { go func() { ticker = time.NewTicker(1) }(); ticker.Stop() }`},
		"method that stores to its nil receiver": {harm.Lasts, "panic", `type node struct{ term int }; var n *node
			func (n *node) step() { n.term++ }
			func main() { go func() { n.step() }(); os.Chdir("/"); n = new(node) }`},
		"defaulter": {harm.Lasts, "serve a wrong answer", `var mirrors map[string]string
			type hook struct{}
			func (hook) Default(_ context.Context, pod *corev1.Pod) error { if to, ok := mirrors[pod.Name]; ok { pod.Name = to }; return nil }
			func main() { mgr, _ := cr.NewManager(nil, cr.Options{}); go func() { mirrors = map[string]string{"hub": "mirror"} }()
				crbuilder.WebhookManagedBy(mgr, &corev1.Pod{}).WithDefaulter(hook{}).Complete(); mgr.Start(nil) }`},
		"request during a start hook": {harm.Heals, "panic", `func manage(start func() error)
			type Store struct{ wal *os.File }
			func New() *Store { s := new(Store); manage(s.starting); return s }
			func (s *Store) starting() (err error) { s.wal, err = os.Open("wal"); return err }
			func (s *Store) ServeHTTP(http.ResponseWriter, *http.Request) { s.wal.Sync() }`},
		"nil logger": {harm.Lasts, "panic", `var audit *log.Logger
			func main() { go func() { audit = log.New(os.Stderr, "", 0) }(); audit.Println("up") }`},
		"decoded": {harm.Lasts, "delete files", `var live map[string]bool
			func main() { go func() { json.Unmarshal(nil, &live) }(); if !live["blob"] { os.Remove("blob") } }`},
		"map that the goroutine makes": {harm.Lasts, "panic", `type Bus struct{ topics map[string]int }
			func NewBus() *Bus { b := new(Bus); go func() { b.topics = map[string]int{} }(); return b }
			func (b *Bus) Subscribe(topic string) { b.topics[topic] = 1 }`},
		"sample that is yet to be taken": {harm.Lasts, "panic", `type Meter struct{ latest *os.ProcAttr }
			func NewMeter() *Meter { m := new(Meter); go func() { for { m.latest = new(os.ProcAttr); time.Sleep(1) } }(); return m }
			func (m *Meter) Dir() string { return m.latest.Dir }`},
		"write taken by a supposed primary": {harm.Lasts, "write a wrong file", `var primary = true
			func main() { go func() { for { primary = len(os.Environ()) > 1; time.Sleep(1) } }()
				http.ListenAndServe(":80", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
					if primary && os.WriteFile("value", nil, 0) != nil { http.Error(w, "failed", 500) } })) }`},
		"validator": {harm.Lasts, "refuse a valid object", `var allowed []string
			type hook struct{}
			func (hook) ValidateCreate(_ context.Context, pod *corev1.Pod) (cradmission.Warnings, error) {
				if !slices.Contains(allowed, pod.Name) { return nil, errors.New("unknown") }; return nil, nil }
			func main() { mgr, _ := cr.NewManager(nil, cr.Options{}); go func() { allowed = os.Environ() }()
				crbuilder.WebhookManagedBy(mgr, &corev1.Pod{}).WithValidator(hook{}).Complete(); mgr.Start(nil) }`},
		"stop by a caller out of sight": {harm.Heals, "panic", `type Server struct{ socket net.Listener }
			func NewServer() *Server { return new(Server) }
			func (s *Server) Start() { go func() { s.socket, _ = net.Listen("tcp", ":80") }() }
			func (s *Server) Stop() { s.socket.Close() }`},
		"redirect left out": {harm.None, "next handler", `var secure *http.Server
			func main() { go func() { secure = new(http.Server) }()
				var next http.Handler = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { os.Remove("session") })
				http.ListenAndServe(":80", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					if secure != nil { http.Redirect(w, r, "https://", 307); return }; next.ServeHTTP(w, r) })) }`},
		"worker of a queue on a condition": {harm.Heals, "panic", `var wal *os.File; var jobs []int; var more = sync.NewCond(new(sync.Mutex))
			func take() { for len(jobs) == 0 { more.Wait() } }
			func main() { go func() { take(); wal.Sync() }(); go func() { more.Signal() }(); wal = os.Stdout }`},
		"hook for each connection": {harm.Lasts, "panic", `var open map[net.Conn]bool
			func main() { server := &http.Server{ConnState: func(c net.Conn, _ http.ConnState) { open[c] = true }}
				go server.ListenAndServe(); open = map[net.Conn]bool{} }`},
		"statement run by a supposed leader": {harm.Lasts, "Exec", `var follows bool; var db *sql.DB
			func main() { go func() { for { follows = len(os.Environ()) > 1; time.Sleep(1) } }()
				go func() { if !follows { db.Exec("UPDATE savings") } }() }`},
		"kill skipped":    {harm.Lasts, "hang", fmt.Sprintf(child, "", "")},
		"halt remembered": {harm.None, "", fmt.Sprintf(child, "if halted { return }", "halted = true")},
		"count restored by a store": {harm.Lasts, "write a wrong file", `var offset atomic.Int64; func saved() int64
			func main() { go func() { os.WriteFile("offset", []byte{byte(offset.Load())}, 0) }(); offset.Store(saved()); for { offset.Add(1) } }`},
		"reply on a connection": {harm.Lasts, "serve a wrong answer", `var users []string
			func main() { l, _ := net.Listen("tcp", ":80"); go func() { users = os.Environ() }()
				for { c, _ := l.Accept(); go func() { fmt.Fprint(c, len(users)) }() } }`},
		"datagram during a slow start": {harm.Lasts, "panic", `var wal *os.File
			func main() { c, _ := net.ListenPacket("udp", ":53"); go func() { for { c.ReadFrom(nil); wal.Sync() } }()
				wal, _ = os.Open("wal") }`},
		"count saved before it is restored": {harm.Lasts, "write a wrong file", `var offset atomic.Int64
			func restore() { saved, _ := os.ReadFile("offset"); offset.Store(int64(len(saved))) }
			func main() { go func() { os.WriteFile("offset", []byte{byte(offset.Load())}, 0) }(); restore(); for { offset.Add(1) } }`},
		"swept before it is marked": {harm.Lasts, "delete files", `var live = map[string]bool{}
			func main() { go func() { for _, name := range os.Args { live[name] = true } }(); if !live["blob"] { os.Remove("blob") } }`},
		"loaded in a finite loop": {harm.Lasts, "delete files", `var live = map[string]bool{}
			func mark() { go func() { live["blob"] = true }() }
			func main() { for range os.Args { mark() }; if !live["blob"] { os.Remove("blob") }; select {} }`},
		"gauge": {harm.Heals, "write a wrong file", `var disks int
			func main() { go func() { for { disks = len(os.Environ()); time.Sleep(1) } }(); os.WriteFile("disks", []byte{byte(disks)}, 0) }`},
		"setting with a say": {harm.Heals, "delete files", `var keep int
			func main() { go func() { keep = len(os.Environ()) }(); if len(os.Args)%(keep+1) > 2 { os.Remove("backup") } }`},
		"time with a fallback": {harm.Heals, "delete files", `var seen time.Time
			func isOld() bool { last := seen; if last.IsZero() { return true }; return false }
			func main() { go func() { seen = time.Now() }(); if isOld() { os.Remove("lease") } }`},
		"read-through cache": {harm.None, "fetched", `var pages map[string][]byte
			func page(name string) ([]byte, error) { if b, ok := pages[name]; ok { return b, nil }; return os.ReadFile(name) }
			func main() { go func() { pages = map[string][]byte{"index": nil} }()
				http.ListenAndServe(":80", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { b, _ := page("index"); w.Write(b) })) }`},
	} {
		t.Run(name, func(t *testing.T) {
			got := worstRace(t, c.source)
			assert.Equal(t, c.want, got.Level, got.Does)
			assert.Contains(t, got.Does, c.does)
		})
	}
}
