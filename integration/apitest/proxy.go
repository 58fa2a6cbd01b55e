package apitest

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A Request is a kind of request that a [Proxy] can delay.
type Request int

const (
	List  Request = iota // or a watch, which may be a streaming list
	Get                  // of one node
	Write                // of any kind
)

func kindOf(r *http.Request) Request {
	switch {
	case r.Method != http.MethodGet:
		return Write
	case r.URL.Path == nodesPath:
		return List
	}
	return Get
}

// A Proxy stands between one client and a server of nodes. It forces the order
// of events that a start-up bug needs, and records what the client writes.
type Proxy struct {
	server http.Handler

	mu      sync.Mutex
	delays  map[Request]chan struct{}
	listed  chan struct{} // nil unless watches are to be cut
	written []corev1.Node
}

// NewProxy returns a Proxy that passes everything on to server.
func NewProxy(server http.Handler) *Proxy {
	return &Proxy{server: server, delays: map[Request]chan struct{}{}}
}

// Delay holds back every request of one kind until release is called.
func (p *Proxy) Delay(kind Request) (release func()) {
	released := make(chan struct{})
	p.mu.Lock()
	defer p.mu.Unlock()
	p.delays[kind] = released
	return func() { close(released) }
}

// CutAfterNextList lets one more list through, plain or streaming, and then
// closes the channel. From then on every list and watch fails.
func (p *Proxy) CutAfterNextList() <-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.listed = make(chan struct{})
	return p.listed
}

// Written returns the node as the server stored it after each successful write.
func (p *Proxy) Written() []corev1.Node {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.written)
}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Only once the body has been read does the context end when the client goes.
	body, err := io.ReadAll(r.Body)
	if err != nil {
		replyError(w, err)
		return
	}
	if len(body) > 0 {
		r.Body = io.NopCloser(bytes.NewReader(body))
	}
	r.Header.Del("Accept-Encoding")

	kind := kindOf(r)
	p.mu.Lock()
	released, listed := p.delays[kind], p.listed
	p.mu.Unlock()
	if released != nil {
		select {
		case <-released:
		case <-r.Context().Done():
			return
		}
	}

	switch {
	case kind == Write:
		p.serveWrite(w, r)
	case kind == List && listed != nil:
		p.serveUntilListed(w, r, listed)
	default:
		p.server.ServeHTTP(w, r)
	}
}

func (p *Proxy) serveWrite(w http.ResponseWriter, r *http.Request) {
	answer := httptest.NewRecorder()
	p.server.ServeHTTP(answer, r)

	var node corev1.Node
	if json.Unmarshal(answer.Body.Bytes(), &node) == nil && node.TypeMeta == nodeKind {
		p.mu.Lock()
		p.written = append(p.written, node)
		p.mu.Unlock()
	}
	relay(w, answer)
}

func (p *Proxy) serveUntilListed(w http.ResponseWriter, r *http.Request, listed chan struct{}) {
	select {
	case <-listed:
		replyError(w, apierrors.NewServiceUnavailable("the watch is cut"))
		return
	default:
	}

	ctx, hangUp := context.WithCancel(r.Context())
	defer hangUp()
	answer := &listRecorder{ResponseRecorder: httptest.NewRecorder(), hangUp: hangUp}
	// A ReverseProxy that sees the server in the context would abort the response on hangUp.
	p.server.ServeHTTP(answer, r.WithContext(context.WithValue(ctx, http.ServerContextKey, nil)))

	if answer.complete || !isWatch(r) && answer.Code == http.StatusOK {
		close(listed)
	}
	relay(w, answer.ResponseRecorder)
}

// A listRecorder records a response up to the bookmark that ends a streaming list.
type listRecorder struct {
	*httptest.ResponseRecorder
	hangUp   func()
	complete bool
}

func (l *listRecorder) Write(data []byte) (int, error) {
	for line := range bytes.Lines(data) {
		if l.complete {
			break
		}
		l.Body.Write(line)
		if bytes.HasSuffix(line, []byte("\n")) && bytes.Contains(l.Body.Bytes(), []byte(metav1.InitialEventsAnnotationKey)) {
			l.complete = true
			l.hangUp()
		}
	}
	return len(data), nil
}

func relay(w http.ResponseWriter, answer *httptest.ResponseRecorder) {
	maps.Copy(w.Header(), answer.Header())
	w.WriteHeader(answer.Code)
	_, _ = answer.Body.WriteTo(w) // fails only if the client has gone
}
