package polls_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

// gettersIn returns the names of the getters above the wait in a source.
func gettersIn(t *testing.T, source string) (names []string) {
	t.Helper()
	for _, w := range waitsIn(t, source) {
		for _, g := range w.Getters() {
			names = append(names, g.Use.Func().ShortName())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

const till = `
type till struct {
	counted chan struct{}
	opening sync.WaitGroup
	open    atomic.Bool
	cash    int
}
func newTill() *till { return &till{counted: make(chan struct{})} }
func (t *till) count() { t.cash = os.Getpid(); t.open.Store(true); close(t.counted) }
`

func TestEachSpellingOfAWaitInAGetter(t *testing.T) {
	for name, body := range map[string]string{
		"time.After": "select {\ncase <-t.counted:\ncase <-time.After(time.Second): // @wait\nreturn 0\n}",
		"a timer": "limit := time.NewTimer(time.Second)\ndefer limit.Stop()\n" +
			"select {\ncase <-limit.C: // @wait\nreturn 0\ncase <-ctx.Done():\nreturn 0\ncase <-t.counted:\n}",
		"a context": "ctx, cancel := context.WithTimeout(ctx, time.Second)\ndefer cancel()\n" +
			"select {\ncase <-t.counted:\ncase <-ctx.Done(): // @wait\nreturn 0\n}",
		"behind a fast path": "if !t.open.Load() {\nselect {\ncase <-t.counted:\ncase <-time.After(time.Second): // @wait\nreturn 0\n}\n}",
		"a group": "done := make(chan struct{})\ngo func() { defer close(done); t.opening.Wait() }()\n" +
			"select {\ncase <-done:\ncase <-time.After(time.Second): // @wait\n}",
		"a select that reports progress": "limit := time.After(time.Minute)\nwaiting:\nfor {\nselect {\ncase <-t.counted:\nbreak waiting\n" +
			"case <-time.After(time.Second):\nlog.Print(`counting`)\ncase <-limit: // @wait\nreturn 0\n}\n}",
		"a sleep loop": "for !t.open.Load() {\ntime.Sleep(time.Second) // @wait\n}",
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, []string{"balance"}, gettersIn(t, till+`
func (t *till) balance(ctx context.Context) int {
`+body+`
	return t.cash
}
func Run(ctx context.Context) {
	t := newTill()
	t.opening.Go(t.count)
	for range os.Args {
		log.Print(t.balance(ctx))
	}
}`))
		})
	}
}

func TestWhoCallsAWaitingGetter(t *testing.T) {
	for name, c := range map[string]struct {
		body string
		want []string
	}{
		"a loop":                   {`go t.count(); for range os.Args { t.balance() }`, []string{"balance"}},
		"a request":                {`go t.count(); http.HandleFunc("/", func(http.ResponseWriter, *http.Request) { t.balance() })`, []string{"balance"}},
		"one caller, once":         {`go t.count(); t.balance()`, nil},
		"a loop, after the wait":   {`go t.count(); <-t.counted; for range os.Args { t.balance() }`, nil},
		"a loop, after the setter": {`t.count(); for range os.Args { t.balance() }`, nil},
		"a loop over new ones":     {`for range os.Args { t = newTill(); go t.count(); report(t) }`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, gettersIn(t, till+`
func (t *till) balance() int {
	select {
	case <-t.counted:
	case <-time.After(time.Second): // @wait
	}
	return t.cash
}
var report = func(t *till) { t.balance() }
func Run() { t := newTill(); `+c.body+` }`))
		})
	}
}

func TestARequestHandlerThatWaits(t *testing.T) {
	for name, c := range map[string]struct {
		handler string
		want    []string
	}{
		"through a helper":       {`if t.await() != nil { return }`, []string{"Handle"}},
		"after reading its form": {`if r.ParseForm() != nil || t.await() != nil { return }`, []string{"Handle"}},
		"for its own job":        {`job := newTill(); go job.count(); job.await()`, nil},
		"for the item asked for": {`tills[r.URL.Path].await()`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, gettersIn(t, till+`
func (t *till) await() error {
	select {
	case <-t.counted:
		return nil
	case <-time.After(time.Second): // @wait
		return errors.New("still counting")
	}
}
func Handle() {
	t := newTill()
	tills := map[string]*till{"first": t}
	go tills["first"].count()
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { `+c.handler+` })
}`))
		})
	}
}

func TestAHelperForAnyChannel(t *testing.T) {
	assert.Equal(t, []string{"balance"}, gettersIn(t, till+`
func within(done <-chan struct{}, limit time.Duration) bool {
	select {
	case <-done:
		return true
	case <-time.After(limit): // @wait
		return false
	}
}
func (t *till) balance() int { within(t.counted, time.Second); return t.cash }
func balanceOf(other *till) int { within(other.counted, time.Second); return other.cash }
func Run() {
	t := newTill()
	go t.count()
	for range os.Args {
		log.Print(t.balance(), balanceOf(t))
	}
}`))
}

func TestALimitThatTheCallerBringsIsItsChoice(t *testing.T) {
	assert.Empty(t, gettersIn(t, till+`
func (t *till) balance(ctx context.Context) int {
	for !t.open.Load() {
		select {
		case <-time.After(time.Second): // @wait
		case <-ctx.Done():
			return 0
		}
	}
	return t.cash
}
func Run() {
	t := newTill()
	go t.count()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for range os.Args {
		log.Print(t.balance(ctx))
	}
}`))
}

func TestAPollDeepInAClientIsNoGettersWait(t *testing.T) {
	const client = `
func ask() {
	for i := 0; i < 5; i++ {
		if info, err := os.Stat("reply"); err == nil && info.Size() > 0 {
			return
		}
		time.Sleep(time.Second) // @wait
	}
}
func send() { os.Getpid(); ask() }
func call() { os.Getpid(); send() }
`
	assert.Equal(t, []string{"Price"}, gettersIn(t, client+"func Price() int { send(); return 1 }"))
	assert.Empty(t, gettersIn(t, client+"func Price() int { call(); return 1 }"))
}

func TestAFunctionThatIsGivenItsTimeoutIsAWait(t *testing.T) {
	const source = `
func (t *till) IsOpen(%s) bool {
	for end := time.Now().Add(limit); time.Now().Before(end); {
		if t.open.Load() {
			return true
		}
		time.Sleep(time.Second) // @wait
	}
	return false
}
const limit = time.Minute
func Run() { t := newTill(); go t.count(); for range os.Args { t.IsOpen(%s) } }`
	assert.Equal(t, []string{"IsOpen"}, gettersIn(t, till+fmt.Sprintf(source, "", "")))
	assert.Empty(t, gettersIn(t, till+fmt.Sprintf(source, "limit time.Duration", "limit")))
}

func TestAStopIsNoGetter(t *testing.T) {
	const source = `
func (t *till) %[1]s() int {
	for !t.open.Load() {
		time.Sleep(time.Second) // @wait
	}
	return t.cash
}
func Run() { t := newTill(); go t.count(); for range os.Args { t.%[1]s() } }`
	assert.Equal(t, []string{"Total"}, gettersIn(t, till+fmt.Sprintf(source, "Total")))
	assert.Empty(t, gettersIn(t, till+fmt.Sprintf(source, "Shutdown")))
}

func TestALoopThatMovesItsOwnConditionOnIsNoWait(t *testing.T) {
	const source = `
type Meter struct{ sampled time.Duration; done bool }
func (m *Meter) finish() { m.done = true }
func (m *Meter) reset() { m.sampled = time.Since(time.Time{}) }
func (m *Meter) update() { m.reset() }
func (m *Meter) Rate() time.Duration {
	for m.sampled == 0 && !m.done {
		time.Sleep(time.Second) // @wait
		%s
	}
	return m.sampled
}
func Run() { m := new(Meter); go m.finish(); for range os.Args { m.Rate() } }`
	assert.Equal(t, []string{"Rate"}, gettersIn(t, fmt.Sprintf(source, "")))
	assert.Empty(t, gettersIn(t, fmt.Sprintf(source, "m.update()")))
}
