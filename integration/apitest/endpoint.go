package apitest

import (
	"context"
	"net"
	"net/http"
	"sync"
	"syscall"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

// An Endpoint serves HTTP over in-memory connections until its test ends.
type Endpoint struct {
	handler   http.Handler
	transport *http.Transport

	mu       sync.Mutex
	server   *http.Server // nil while down
	listener *pipeListener
}

// Serve returns an Endpoint that is up.
func Serve(t testing.TB, handler http.Handler) *Endpoint {
	e := &Endpoint{handler: handler}
	e.transport = &http.Transport{DialContext: e.dial}
	e.Up()
	t.Cleanup(e.Down)
	return e
}

// Up makes an Endpoint that is down accept connections again.
func (e *Endpoint) Up() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.server = &http.Server{Handler: e.handler}
	e.listener = &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}
	go e.server.Serve(e.listener)
}

// Down drops every connection, and refuses new ones.
func (e *Endpoint) Down() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.server != nil {
		e.listener.Close()
		e.server.Close()
		e.server = nil
	}
}

// Config returns the settings of a client of this Endpoint.
func (e *Endpoint) Config() *rest.Config {
	return &rest.Config{
		Host:      "http://apiserver.invalid",
		Transport: e.transport,
		QPS:       -1,
		// Server and Proxy read JSON only.
		ContentConfig: rest.ContentConfig{ContentType: runtime.ContentTypeJSON},
	}
}

// Client returns a client of this Endpoint.
func (e *Endpoint) Client() kubernetes.Interface {
	return kubernetes.NewForConfigOrDie(e.Config())
}

func (e *Endpoint) dial(ctx context.Context, network, _ string) (net.Conn, error) {
	e.mu.Lock()
	listener := e.listener
	e.mu.Unlock()

	client, server := net.Pipe()
	select {
	case listener.conns <- server:
		return client, nil
	case <-listener.closed:
		return nil, &net.OpError{Op: "dial", Net: network, Err: syscall.ECONNREFUSED}
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

type pipeListener struct {
	conns     chan net.Conn
	closed    chan struct{}
	closeOnce sync.Once
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	l.closeOnce.Do(func() { close(l.closed) })
	return nil
}

func (l *pipeListener) Addr() net.Addr { return &net.UnixAddr{Net: "pipe"} }
