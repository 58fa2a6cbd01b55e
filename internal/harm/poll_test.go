package harm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/polls"
)

// onlyWait returns the one wait in the source of a library.
func onlyWait(t *testing.T, source string) *polls.Wait {
	t.Helper()
	sites := polls.Find(order.New(enginetest.Replay(t, enginetest.Package{Name: "dock", Files: []string{source}}).World))
	require.Len(t, sites, 1)
	return sites[0][0]
}

func pollFor(limit, condition string) string {
	return "wait.Poll(time.Millisecond, " + limit + ", func() (bool, error) { " + condition + " })"
}

type pollCase struct {
	body  string
	level harm.Level
	does  string
}

func TestOfHandler(t *testing.T) {
	for name, c := range map[string]pollCase{
		"a long poll":             {pollFor("time.Minute", "return moored(ship), nil"), harm.Lasts, "for 1m0s"},
		"an endless poll":         {"for !moored(ship) { time.Sleep(time.Millisecond) }", harm.Lasts, "without a limit"},
		"a short poll":            {pollFor("time.Second", "return moored(ship), nil"), harm.Heals, "for 1s"},
		"a few turns":             {"for i := 0; i < 3 && !moored(ship); i++ { time.Sleep(time.Second) }", harm.Heals, "for 3s"},
		"the same for each event": {pollFor("time.Minute", "return moored(nil), nil"), harm.Heals, "for 1m0s"},
		"a sleep for each event":  {"time.Sleep(time.Second)", harm.Lasts, "for 1s"},
		"a sleep on a side path":  {"if !moored(ship) {\ntime.Sleep(time.Second)\nreturn\n}\nlog.Print(ship)", harm.Heals, "for 1s"},
		"a sleep for some events": {"if !moored(ship) { time.Sleep(time.Second) }", harm.Heals, "for 1s"},
	} {
		t.Run(name, func(t *testing.T) {
			handlers := onlyWait(t, `func Watch(ships cache.SharedIndexInformer, moored func(any) bool) {
	ships.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(ship any) { `+c.body+` }})
}`).Handlers()
			require.Len(t, handlers, 1)
			ends := harm.OfHandler(handlers[0])
			assert.Equal(t, c.level, ends.Level)
			assert.Equal(t, "hold up every later event "+c.does, ends.Does)
		})
	}
}

func TestOfGetter(t *testing.T) {
	for name, c := range map[string]pollCase{
		"state of the program": {pollFor("time.Minute", "return dredged.Load(), nil"), harm.Lasts, "for 1m0s"},
		"a moment":             {pollFor("50*time.Millisecond", "return dredged.Load(), nil"), harm.Heals, "for 50ms"},
		"a file":               {pollFor("time.Minute", "_, err := os.Stat(`chart`); return err == nil, nil"), harm.Heals, "for 1m0s"},
	} {
		t.Run(name, func(t *testing.T) {
			getters := onlyWait(t, `var dredged atomic.Bool
func Dredge() { dredged.Store(true) }
func Depth() (int, error) { return 12, `+c.body+` }`).Getters()
			require.Len(t, getters, 1)
			ends := harm.OfGetter(getters[0])
			assert.Equal(t, c.level, ends.Level)
			assert.Equal(t, "hold up each caller "+c.does, ends.Does)
		})
	}
}

func TestOfLockout(t *testing.T) {
	const (
		count  = "func Count() int { mu.Lock(); defer mu.Unlock(); return berths }\n"
		status = count + "func Status(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, Count()) }\n"
		free   = "func Free() { mu.Lock(); defer mu.Unlock(); berths = 1 }\n"
		moor   = "func Moor(near func() bool) { mu.Lock(); defer mu.Unlock(); "
	)
	for name, c := range map[string]pollCase{
		"quick code":         {count + moor + pollFor("time.Minute", "return near(), nil"), harm.Heals, "hold up Count for 1m0s"},
		"a request":          {status + moor + pollFor("time.Minute", "return near(), nil"), harm.Lasts, "hold up Count for 1m0s"},
		"a request, briefly": {status + moor + pollFor("time.Second", "return near(), nil"), harm.Heals, "hold up Count for 1s"},
		"what would end it":  {free + moor + pollFor("time.Second", "return berths > 0, nil"), harm.Lasts, "lock out Free, which would end the wait"},
	} {
		t.Run(name, func(t *testing.T) {
			lockout, found := onlyWait(t, "var mu sync.Mutex\nvar berths int\n"+c.body+" }").Lockout()
			require.True(t, found)
			ends := harm.OfLockout(lockout)
			assert.Equal(t, c.level, ends.Level)
			assert.Equal(t, c.does, ends.Does)
		})
	}
}
