package analyzers_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// planted is the component with the one bug of each program here: Report and Probe are launched side by side.
const planted = `
type Sink interface{ Publish(bool) }

type Monitor struct {
	Sink    Sink
	mu      sync.Mutex
	checked time.Time
}

func (m *Monitor) Probe() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.checked = time.Now()
}

func (m *Monitor) Report() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Sink.Publish(time.Since(m.checked) < time.Minute)
}
`

var plantedVerdict = []string{"early-reporter"}

// launchPlanted returns an entry point that runs some statements, and then launches the probe and the reporter.
func launchPlanted(statements, reporter string) string {
	return fmt.Sprintf(`
func Run(sink Sink) {
	m := &Monitor{Sink: sink}
	%s
	go m.Probe()
	go %s
}
`, statements, reporter)
}

// repeat returns n copies of the code, in which <i> stands for the copy's number and <next> for the one after it.
func repeat(n int, code string) string {
	var copies strings.Builder
	for i := range n {
		copies.WriteString(strings.NewReplacer("<i>", fmt.Sprint(i), "<next>", fmt.Sprint(i+1)).Replace(code))
	}
	return copies.String()
}

func onePackage(declarations ...string) []sourcePackage {
	return []sourcePackage{oneFile("app", planted+strings.Join(declarations, ""))}
}

// worker is correct code that gives every goroutineorder and pollinhotpath check something to look at.
const worker = `
type Worker<i> struct {
	mu    sync.Mutex
	ready chan struct{}
	rows  map[string]int
}

func (w *Worker<i>) load() {
	w.mu.Lock()
	w.rows = map[string]int{"first": <i>}
	w.mu.Unlock()
	close(w.ready)
}

func (w *Worker<i>) work() {
	<-w.ready
	for {
		w.mu.Lock()
		log.Print(w.rows["first"])
		w.mu.Unlock()
		time.Sleep(time.Second)
	}
}

func Start<i>() {
	w := &Worker<i>{ready: make(chan struct{})}
	go w.load()
	go w.work()
}
`

func manyFunctions(n int) []sourcePackage {
	return onePackage(repeat(n, worker), launchPlanted("", "m.Report()"))
}

// manyGoroutines has one function launch them all, each pair on state of its own.
func manyGoroutines(n int) []sourcePackage {
	return onePackage(repeat(n, worker), launchPlanted(repeat(n, `
	w<i> := &Worker<i>{ready: make(chan struct{})}
	go w<i>.load()
	go w<i>.work()
	`), "m.Report()"))
}

// manyGoroutinesOnOneState has them all read and write one variable, which is set before the first launch.
func manyGoroutinesOnOneState(n int) []sourcePackage {
	return onePackage("var level atomic.Pointer[int]\n",
		repeat(n, "func raise<i>() { next := *level.Load() + <i>; level.Store(&next) }\n"),
		launchPlanted("level.Store(new(int))\n"+repeat(n, "go raise<i>()\n"), "m.Report()"))
}

func manyPackages(n int) (program []sourcePackage) {
	for i := range n {
		program = append(program, oneFile(fmt.Sprint("part", i), repeat(3, worker)))
	}
	return append(program, onePackage(launchPlanted(repeat(n, "part<i>.Start0()\n"), "m.Report()"))...)
}

// chainedPackages has each package call the one before it, so the last depends on them all.
func chainedPackages(n int) []sourcePackage {
	program := []sourcePackage{oneFile("part0", "func Start() {}")}
	for i := range n {
		start := fmt.Sprintf("func Start() { part%d.Start(); Start0() }", i)
		program = append(program, oneFile(fmt.Sprint("part", i+1), repeat(3, worker)+start))
	}
	return append(program, onePackage(launchPlanted(fmt.Sprintf("part%d.Start()", n), "m.Report()"))...)
}

// callChain puts n functions with the given body between the reporter's launch and its read.
func callChain(n int, body string) []sourcePackage {
	return onePackage(repeat(n, "func step<i>(m *Monitor, turns int) {\n"+body+"\n}\n"),
		fmt.Sprintf("func step%d(m *Monitor, turns int) { m.Report() }\n", n), launchPlanted("", "step0(m, 3)"))
}

func deepCalls(n int) []sourcePackage { return callChain(n, "step<next>(m, turns)") }

// manyCases has the reporter switch on the state that it reads, and do something else in each case.
func manyCases(n int) []sourcePackage {
	return onePackage(`
func dispatch(m *Monitor, requests chan int) {
	name := ""
	for request := range requests {
		switch request {`+repeat(n, `
		case <i>:
			if name = "<i>"; m.checked.IsZero() {
				os.Remove(name)
			}`)+`
		}
	}
}
`, launchPlanted("dispatch(m, make(chan int))", "m.Report()"))
}

// manyReaders has each goroutine change one count, and come to the same read of a cache behind a test of it.
func manyReaders(n int) []sourcePackage {
	return onePackage(`
var served int
func list(pods listers.PodLister) { if served > 0 { pods.List(nil) } }
func Serve(pods listers.PodLister) {`+repeat(n, "go serve<i>(pods)\n")+"}\n",
		repeat(n, "func serve<i>(pods listers.PodLister) { served++; list(pods) }\n"), launchPlanted("", "m.Report()"))
}

// mutualRecursion has each function call the next, and two others further back.
func mutualRecursion(n int) []sourcePackage {
	var functions strings.Builder
	for i := range n {
		fmt.Fprintf(&functions, "func step%d(m *Monitor, turns int) { if turns > 0 { step%d(m, turns-1); step%d(m, turns-2) }; step%d(m, turns) }\n",
			i, i/2, i*7%n, i+1)
	}
	return onePackage(functions.String(), fmt.Sprintf("func step%d(m *Monitor, turns int) { m.Report() }\n", n), launchPlanted("", "step0(m, 3)"))
}

// BenchmarkScale analyzes programs of two sizes, ten times apart. The larger should cost at most twelve times as much.
// Parsing and type-checking are not measured. B/op is all that is allocated, and held-B what the results keep alive.
func BenchmarkScale(b *testing.B) {
	for _, dimension := range []struct {
		name     string
		size     int
		generate func(int) []sourcePackage
	}{
		{"functions", 100, manyFunctions},
		{"packages", 30, manyPackages},
		{"chained-packages", 30, chainedPackages},
		{"goroutines", 100, manyGoroutines},
		{"goroutines-on-one-state", 100, manyGoroutinesOnOneState},
		{"readers-of-one-cache", 100, manyReaders},
		{"depth", 300, deepCalls},
		{"switch-cases", 300, manyCases},
		{"mutual-recursion", 100, mutualRecursion},
	} {
		for _, size := range []int{dimension.size, 10 * dimension.size} {
			b.Run(fmt.Sprintf("%s/%d", dimension.name, size), func(b *testing.B) {
				program := typeCheck(b, dimension.generate(size))
				b.ReportAllocs()
				for b.Loop() {
					analyze(b, program)
				}
				before := liveBytes()
				graph := analyze(b, program)
				b.ReportMetric(liveBytes()-before, "held-B")
				require.Equal(b, plantedVerdict, verdict(graph))
			})
		}
	}
}

func liveBytes() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestPlantedBugIsFoundInAwkwardPrograms(t *testing.T) {
	for name, program := range map[string][]sourcePackage{
		"deep calls":            deepCalls(3000),
		"each function recurs":  callChain(1000, "if turns > 0 { step<i>(m, turns-1) }; step<next>(m, turns)"),
		"one great cycle":       callChain(1000, "if turns > 0 { step0(m, turns-1) }; step<next>(m, turns)"),
		"two to the 100 routes": callChain(100, "step<next>(m, turns); step<next>(m, turns+1)"),
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, plantedVerdict, verdict(analyze(t, typeCheck(t, program))))
		})
	}
}

func TestPlantedBugIsFoundInAFileOf50000Lines(t *testing.T) {
	program := manyFunctions(50_000/strings.Count(worker, "\n") + 1)
	require.Greater(t, strings.Count(program[0].Files[0], "\n"), 50_000)
	assert.Equal(t, plantedVerdict, verdict(analyze(t, typeCheck(t, program))))
}
