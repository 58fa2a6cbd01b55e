//go:build go1.25

package kubegate

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"

	"github.com/startuplint/startuplint/gate"
)

const budget = 30 * time.Second

// A widget stands for any API object, and spares compiling k8s.io/api.
type widget = *metav1.PartialObjectMetadata

var errNotFound = apierrors.NewNotFound(schema.GroupResource{Resource: "widgets"}, "w")

func newWidget(uid types.UID, version string) widget {
	return &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Name: "w", UID: uid, ResourceVersion: version}}
}

// A fixture is a Tracked whose watch and live reads the test controls apart.
type fixture struct {
	*Tracked[widget]
	t            *testing.T
	informer     cache.SharedInformer
	events       *watch.FakeWatcher
	stopInformer context.CancelFunc

	serverMu sync.Mutex
	answer   func(context.Context) (widget, error)
	reads    []time.Time
}

// startFixture starts tracking, in a bubble, a widget that does not exist yet.
func startFixture(t *testing.T, source Source[widget]) *fixture {
	f := &fixture{t: t}
	f.serve(nil, errNotFound)
	f.informer, f.events = NewEmptyInformer()
	source.Name, source.Informer, source.Read = "w", f.informer, f.read

	var err error
	if f.Tracked, err = Track(t.Context(), "widget", budget, source); err != nil {
		t.Fatal(err)
	}
	var running context.Context
	running, f.stopInformer = context.WithCancel(t.Context())
	go f.informer.RunWithContext(running)
	if !cache.WaitForCacheSync(t.Context().Done(), f.informer.HasSynced) {
		t.Fatal("the informer did not sync")
	}
	return f
}

func (f *fixture) read(ctx context.Context) (widget, error) {
	f.serverMu.Lock()
	f.reads = append(f.reads, time.Now())
	answer := f.answer
	f.serverMu.Unlock()
	return answer(ctx)
}

func (f *fixture) readTimes() []time.Time {
	synctest.Wait()
	f.serverMu.Lock()
	defer f.serverMu.Unlock()
	return f.reads
}

func (f *fixture) serveWith(answer func(context.Context) (widget, error)) {
	f.serverMu.Lock()
	defer f.serverMu.Unlock()
	f.answer = answer
}

func (f *fixture) serve(object widget, err error) {
	f.serveWith(func(context.Context) (widget, error) { return object, err })
}

func (f *fixture) wantCopy(want widget) {
	f.t.Helper()
	synctest.Wait()
	if got, err := f.Get(); got != want || err != nil || f.Err() != nil {
		f.t.Fatalf("Get() = %v, %v; want %v", got, err, want)
	}
}

func (f *fixture) wantShut(message string) {
	f.t.Helper()
	synctest.Wait()
	got, err := f.Get()
	if got != nil {
		f.t.Fatalf("Get() = %v, want nothing", got)
	}
	wantNotReady(f.t, err, message)
	wantNotReady(f.t, f.Check(nil), message)
}

func wantNotReady(t *testing.T, err error, message string) {
	t.Helper()
	if !errors.Is(err, gate.ErrNotReady) || apierrors.IsNotFound(err) || err.Error() != message {
		t.Fatalf("got error %v, want ErrNotReady, and not NotFound, saying %q", err, message)
	}
}

func wantElapsed(t *testing.T, start time.Time, want time.Duration) {
	t.Helper()
	if got := time.Since(start); got != want {
		t.Errorf("took %v, want %v", got, want)
	}
}
