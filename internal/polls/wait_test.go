package polls_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/polls"
)

// waitsIn returns the waits on the line of a library's source that is labelled @wait.
func waitsIn(t *testing.T, source string) (waits []*polls.Wait) {
	t.Helper()
	w := enginetest.Replay(t, enginetest.Package{Name: "shop", Files: []string{source}})
	for _, site := range polls.Find(order.New(w.World)) {
		if w.Label(site[0].Step) == "wait" {
			waits = append(waits, site...)
		}
	}
	return waits
}

func waitIn(t *testing.T, source string) *polls.Wait {
	t.Helper()
	waits := waitsIn(t, source)
	require.NotEmpty(t, waits)
	return waits[0]
}

func TestFormAndSpan(t *testing.T) {
	const second = time.Second
	for name, c := range map[string]struct {
		body string
		form polls.Form
		span polls.Span
	}{
		"a library's poll": {`wait.Poll(time.Second, time.Minute, func() (bool, error) { return up(), nil }) // @wait`,
			polls.Poll, polls.Span{Worst: time.Minute, Interval: second}},
		"a timeout of zero": {`wait.PollImmediate(time.Second, 0, func() (bool, error) { return up(), nil }) // @wait`,
			polls.Poll, polls.Span{Limit: polls.Endless, Interval: second}},
		"the caller's context": {
			`wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) { return up(), nil }) // @wait`,
			polls.Poll, polls.Span{Limit: polls.Cancelled, Interval: second}},
		"an endless loop": {"for !up() {\ntime.Sleep(time.Second) // @wait\n}", polls.Poll, polls.Span{Limit: polls.Endless, Interval: second}},
		"a counted loop": {"for i := 0; i < 4 && !up(); i++ {\ntime.Sleep(time.Second) // @wait\n}",
			polls.Poll, polls.Span{Worst: 4 * second, Interval: second}},
		"a loop that leaves on a count": {"for i := 0; !up(); i++ {\nif i >= 4 { return }\ntime.Sleep(time.Second) // @wait\n}",
			polls.Poll, polls.Span{Worst: 4 * second, Interval: second}},
		"a loop that watches a context": {"for !up() && ctx.Err() == nil {\ntime.Sleep(time.Second) // @wait\n}",
			polls.Poll, polls.Span{Limit: polls.Cancelled, Interval: second}},
		"a failed operation": {"for os.Remove(`lock`) != nil {\ntime.Sleep(time.Second) // @wait\n}",
			polls.Retry, polls.Span{Limit: polls.Endless, Interval: second}},
		"a pause between items": {"for range 3 {\nup()\ntime.Sleep(time.Second) // @wait\n}",
			polls.Pacing, polls.Span{Worst: 3 * second, Interval: second}},
		"a throttle": {"for i := 0; i < 30 && !up(); i++ {\nif i%10 == 0 {\ntime.Sleep(time.Second) // @wait\n}\n}",
			polls.Pacing, polls.Span{Worst: 30 * second, Interval: second}},
		"one sleep": {"time.Sleep(time.Second) // @wait", polls.Sleep, polls.Span{Worst: second}},
		"a select":  {"select {\ncase <-open:\ncase <-time.After(time.Second): // @wait\n}", polls.Signal, polls.Span{Worst: second}},
	} {
		t.Run(name, func(t *testing.T) {
			w := waitIn(t, "var open = make(chan struct{})\nfunc Open() { close(open) }\n"+
				"func Run(ctx context.Context, up func() bool) {\n"+c.body+"\n}")
			assert.Equal(t, c.form, w.Form)
			assert.Equal(t, c.span, w.Span)
		})
	}
}

func TestAPauseThatCanBeCutShortWaitsForNothing(t *testing.T) {
	assert.Empty(t, waitsIn(t, `
var quit = make(chan struct{})
func Quit() { close(quit) }
func Next() (string, error) {
	select {
	case <-quit:
		return "", errors.New("closed")
	case <-time.After(time.Second): // @wait
	}
	return os.Hostname()
}`))
}
