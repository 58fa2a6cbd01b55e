package harm

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// outcomeOf runs a function and tells whether it panicked. A real process would end there.
func outcomeOf(f func()) (outcome string) {
	defer func() {
		if recover() != nil {
			outcome = "panicked"
		}
	}()
	f()
	return "returned"
}

// A transport delivers messages from the moment that it is opened.
type transport struct{ sent []string }

func openTransport(inbox <-chan string, deliver func(string)) *transport {
	go func() { deliver(<-inbox) }()
	time.Sleep(time.Millisecond) // the rest of its own set-up
	return &transport{}
}

// A member passes on the messages that its peers ask it to relay.
type member struct {
	mu        sync.Mutex
	transport *transport
	joined    chan struct{}
}

func (m *member) relay(message string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.transport.sent = append(m.transport.sent, message)
}

// early-reader. The shape occurs in serf, whose Create hands its delegate to
// memberlist before it stores the result that NotifyMsg uses.
//
//  1. A member restarts on its old port, while a peer still sends to it.
//  2. The library delivers the message before its constructor has returned.
//  3. The handler relays it through the field that is yet to be assigned.
//
// The field is the constructor's own result, so the remedy is a channel.
func TestAMessageArrivesBeforeTheTransportIsStored(t *testing.T) {
	compare(t, "panicked", "returned", func(t *testing.T, remedied bool) string {
		inbox, outcome := make(chan string, 1), make(chan string, 1)
		inbox <- "ack"
		m := &member{joined: make(chan struct{})}
		opened := openTransport(inbox, func(message string) {
			if remedied {
				<-m.joined
			}
			outcome <- outcomeOf(func() { m.relay(message) })
		})
		m.mu.Lock()
		m.transport = opened
		m.mu.Unlock()
		close(m.joined)
		return <-outcome
	})
}

// A tunnel runs until it is closed.
type tunnel struct {
	mu     sync.Mutex
	cancel context.CancelFunc
}

func (n *tunnel) arm(parent context.Context) context.Context {
	ctx, cancel := context.WithCancel(parent)
	n.mu.Lock()
	defer n.mu.Unlock()
	n.cancel = cancel
	return ctx
}

func (n *tunnel) close() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.cancel()
}

// early-reader. The shape occurs in frp, whose client launches its signal
// handler before Run assigns the cancel function that GracefulClose calls.
//
//  1. The handler is launched, and a signal comes at once.
//  2. It closes the service, whose Run has not begun.
//
// The remedy is to make the context before the launch.
func TestASignalComesBeforeRun(t *testing.T) {
	compare(t, "panicked", "returned", func(t *testing.T, remedied bool) string {
		n, outcome := &tunnel{}, make(chan string, 1)
		if remedied {
			n.arm(t.Context())
		}
		go func() { outcome <- outcomeOf(n.close) }()
		synctest.Wait()
		if !remedied {
			n.arm(t.Context())
		}
		return <-outcome
	})
}

// A store reports the length of its queue as a metric.
type store struct {
	mu    sync.Mutex
	queue *[]string
}

func (s *store) open() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = new([]string)
}

func (s *store) queued() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(*s.queue)
}

func newStore(register func(gauge func() int), remedied bool) {
	s := &store{}
	if remedied {
		s.open()
	}
	register(s.queued)
	time.Sleep(time.Millisecond) // the rest of the constructor
	s.open()
}

// early-reader. The shape occurs in dskit, whose memberlist NewKV registers
// gauge functions before it assigns the service that they ask for its state.
//
//  1. The metrics endpoint is already being served.
//  2. The constructor registers a gauge, and a scrape calls it.
//  3. The gauge reads a field that the constructor assigns only later.
//
// The remedy is to register last.
func TestAScrapeComesDuringTheConstructor(t *testing.T) {
	compare(t, "panicked", "returned", func(t *testing.T, remedied bool) string {
		outcome := make(chan string, 1)
		scrapeAtOnce := func(gauge func() int) {
			go func() { outcome <- outcomeOf(func() { gauge() }) }()
		}
		newStore(scrapeAtOnce, remedied)
		return <-outcome
	})
}
