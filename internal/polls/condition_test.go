package polls_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/polls"
)

func TestCourseOfAVariable(t *testing.T) {
	for name, c := range map[string]struct {
		writer string
		want   polls.Course
	}{
		"set once":                   {`mayor = read()`, polls.Latched},
		"set again, but never empty": {`for { if name := read(); name != "" { mayor = name } }`, polls.Latched},
		"the first one is kept":      {`for { if mayor == "" { mayor = read() } }`, polls.Latched},
		"replaced by whatever comes": {`for { mayor = read() }`, polls.Changing},
		"replaced through a setter":  {`for { elect(read()) }`, polls.Changing},
		"replaced by a callback":     {`subscribe(elect)`, polls.Changing},
		"cleared":                    {`mayor = read(); read(); mayor = ""`, polls.Changing},
		"one of several states":      {`for { if read() == "" { mayor = "acting" } else { mayor = "elected" } }`, polls.Changing},
	} {
		t.Run(name, func(t *testing.T) {
			w := waitIn(t, `
var mayor string
func elect(name string) { mayor = name }
func Follow(read func() string, subscribe func(func(string))) { `+c.writer+` }
func Mayor() string {
	for mayor == "" {
		time.Sleep(time.Second) // @wait
	}
	return mayor
}`)
			assert.Equal(t, c.want, w.Condition().Course)
		})
	}
}

func TestCourseOfAChannel(t *testing.T) {
	for name, c := range map[string]struct {
		writer string
		want   polls.Course
	}{
		"closed once":          {`func Load() { close(open) }`, polls.Latched},
		"sent on":              {`func Load() { open <- struct{}{} }`, polls.Changing},
		"closed at the end":    {`func Shutdown() { close(open) }`, polls.Changing},
		"closed and made anew": {`func Load() { close(open); open = make(chan struct{}) }`, polls.Changing},
	} {
		t.Run(name, func(t *testing.T) {
			w := waitIn(t, "var open = make(chan struct{})\n"+c.writer+`
func Hours() int {
	select {
	case <-open:
	case <-time.After(time.Second): // @wait
	}
	return 8
}`)
			assert.Equal(t, c.want, w.Condition().Course)
		})
	}
}

func TestCourseOfWhatIsNotTheProgramsOwn(t *testing.T) {
	for condition, want := range map[string]polls.Course{
		`return up(), nil`: polls.Opaque,
		`_, err := os.Stat("open"); return err == nil, nil`:                                                          polls.External,
		`l, err := api.CoreV1().Nodes().List(ctx, metav1.ListOptions{}); return err == nil && len(l.Items) > 0, nil`: polls.Changing,
	} {
		w := waitIn(t, `func Run(ctx context.Context, api kubernetes.Interface, up func() bool) {
	wait.Poll(time.Second, time.Minute, func() (bool, error) { `+condition+` }) // @wait
}`)
		assert.Equal(t, want, w.Condition().Course, condition)
	}
}

func TestAChannelOfDataIsNoSignal(t *testing.T) {
	w := waitIn(t, `
var carts = make(chan *os.File)
func Drain() { close(carts) }
func Cart() *os.File {
	select {
	case cart := <-carts:
		return cart
	case <-time.After(time.Second): // @wait
		return nil
	}
}`)
	assert.Equal(t, polls.Changing, w.Condition().Course)
}

func TestALoopThatMovesItsOwnConditionOnWaitsForNoStartUp(t *testing.T) {
	w := waitIn(t, `
var sample int64
func update() { sample = time.Now().Unix() }
func Next() int64 {
	for current := sample; sample == current; update() {
		time.Sleep(time.Second) // @wait
	}
	return sample
}`)
	assert.Equal(t, polls.Changing, w.Condition().Course)
}
