package goroutineorder_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	fixedreader "github.com/startuplint/startuplint/testdata/src/goroutineorder/harm/reader/fixed"
	wrongreader "github.com/startuplint/startuplint/testdata/src/goroutineorder/harm/reader/wrong"
	fixedready "github.com/startuplint/startuplint/testdata/src/goroutineorder/harm/ready/fixed"
	wrongready "github.com/startuplint/startuplint/testdata/src/goroutineorder/harm/ready/wrong"
	fixedreporter "github.com/startuplint/startuplint/testdata/src/goroutineorder/harm/reporter/fixed"
	wrongreporter "github.com/startuplint/startuplint/testdata/src/goroutineorder/harm/reporter/wrong"
	fixedsleep "github.com/startuplint/startuplint/testdata/src/goroutineorder/harm/sleep/fixed"
	wrongsleep "github.com/startuplint/startuplint/testdata/src/goroutineorder/harm/sleep/wrong"
)

// These tests run programs that TestPrograms lints. Under the race detector they also show that it sees nothing.

const slowStart = time.Minute

// slowly forces the bad order: a bubble's clock moves only when every other goroutine has gone as far as it can.
func slowly[T any](result T) func() T {
	return func() T {
		time.Sleep(slowStart)
		return result
	}
}

// inBubble runs a test on a fake clock, and then lets its slow goroutines end.
func inBubble(t *testing.T, test func(*testing.T)) {
	synctest.Test(t, func(t *testing.T) {
		test(t)
		time.Sleep(2 * slowStart)
	})
}

func TestEarlyReporterCallsAHealthyServiceDown(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		reports := make(chan bool)
		publish := func(up bool) { reports <- up }
		wrongreporter.Start(slowly(true), publish)
		assert.False(t, <-reports)
		fixedreporter.Start(slowly(true), publish)
		assert.True(t, <-reports)
	})
}

func TestEarlyReaderDereferencesNil(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		assert.PanicsWithError(t, "runtime error: invalid memory address or nil pointer dereference",
			func() { wrongreader.Greeting(slowly("world")) })
		assert.Equal(t, "hello, world", fixedreader.Greeting(slowly("world")))
	})
}

func TestEarlyReadyServesAnEmptyStock(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		fetch := slowly(map[string]int{"tea": 3})
		assert.Zero(t, wrongready.Open(fetch).InStock("tea"))
		assert.Equal(t, 3, fixedready.Open(fetch).InStock("tea"))
	})
}

func TestSleepOrderingBreaksOnlyOnASlowStart(t *testing.T) {
	inBubble(t, func(t *testing.T) {
		const address = "socket"
		assert.Equal(t, address, wrongsleep.Address(func() string { return address }))
		assert.Empty(t, wrongsleep.Address(slowly(address)))
		assert.Equal(t, address, fixedsleep.Address(slowly(address)))
	})
}
