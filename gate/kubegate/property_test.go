//go:build go1.25

package kubegate

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
	"pgregory.net/rapid"

	"github.com/startuplint/startuplint/gate"
)

// Every run tries the same histories, unless the command line says otherwise.
func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000", "rapid.steps": "60"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// A world is a server with one object, and news of that object on its way to a
// Tracked. Any piece of news may be lost, or overtake any other.
type world struct {
	tracked *Tracked[widget]
	version func(revision int) string
	ordered bool
	// dropsUID stands for an informer whose transform does.
	dropsUID bool

	revision int
	stored   widget         // nil while the object does not exist
	history  map[widget]int // every copy that was ever stored, and its revision
	inFlight []func(*rapid.T)
	requests chan chan widget // live reads; a nil reply is "not found"

	delivered map[widget]bool    // copies that reached the Tracked by any route
	vouched   map[types.UID]bool // incarnations shown by a live read or an own write
	buried    map[types.UID]bool // incarnations that the Tracked knows are deleted
	floor     int                // the newest revision that was ever served
}

func newWorld(version func(int) string, ordered bool) *world {
	w := &world{
		version: version, ordered: ordered,
		revision:  5, // so that versions soon gain a digit
		history:   map[widget]int{},
		requests:  make(chan chan widget),
		delivered: map[widget]bool{}, vouched: map[types.UID]bool{}, buried: map[types.UID]bool{},
	}
	w.tracked = newTracked("widget", 0, Source[widget]{Name: "w", Read: w.read, Unordered: !ordered})
	return w
}

func (w *world) read(context.Context) (widget, error) {
	reply := make(chan widget)
	w.requests <- reply
	if object := <-reply; object != nil {
		return object, nil
	}
	return nil, errNotFound
}

func (w *world) send(news func(*rapid.T)) { w.inFlight = append(w.inFlight, news) }

func (w *world) deliver(t *rapid.T) {
	if len(w.inFlight) == 0 {
		t.Skip("no news")
	}
	i := rapid.IntRange(0, len(w.inFlight)-1).Draw(t, "news")
	news := w.inFlight[i]
	w.inFlight = slices.Delete(w.inFlight, i, i+1)
	news(t)
}

func (w *world) write(t *rapid.T) {
	w.revision++
	uid := types.UID(fmt.Sprint("born at ", w.revision))
	if w.stored != nil {
		uid = w.stored.UID
	}
	object := newWidget(uid, w.version(w.revision))
	w.stored, w.history[object] = object, w.revision

	if rapid.Bool().Draw(t, "watched") {
		w.send(func(*rapid.T) {
			w.delivered[object] = true
			w.tracked.handler().OnUpdate(nil, w.cachedCopy(object))
		})
	}
	if rapid.Bool().Draw(t, "own") {
		w.send(func(*rapid.T) {
			w.delivered[object], w.vouched[uid] = true, true
			w.tracked.Observe(object)
		})
	}
}

func (w *world) cachedCopy(object widget) widget {
	if !w.dropsUID {
		return object
	}
	transformed := newWidget("", object.ResourceVersion)
	if w.delivered[object] {
		w.history[transformed], w.delivered[transformed] = w.history[object], true
	}
	return transformed
}

func (w *world) delete(t *rapid.T) {
	last := w.stored
	if last == nil {
		t.Skip("nothing to delete")
	}
	w.revision++
	w.stored = nil
	var event any = w.cachedCopy(newWidget(last.UID, w.version(w.revision)))
	switch rapid.SampledFrom([]string{"watched", "relisted", "lost"}).Draw(t, "deletion") {
	case "relisted":
		event = cache.DeletedFinalStateUnknown{Key: "w", Obj: w.cachedCopy(last)}
	case "lost":
		return
	}
	w.send(func(*rapid.T) {
		// Without an order, a deletion says nothing about an incarnation that is not the one held.
		if held, _ := w.tracked.Get(); w.ordered || held != nil && held.UID == last.UID {
			w.buried[last.UID] = true
		}
		w.tracked.handler().OnDelete(event)
	})
}

type confirmation struct {
	object widget
	err    error
}

// confirm starts a Confirm. Its request and the reply are news like any other.
func (w *world) confirm(t *rapid.T) {
	atCall := w.revision
	if w.stored != nil {
		atCall = w.history[w.stored]
	}
	result := make(chan confirmation)
	go func() {
		object, err := w.tracked.Confirm(context.Background())
		result <- confirmation{object, err}
	}()
	w.follow(t, result, atCall, true)
}

// follow waits until a Confirm has either returned or sent another request.
func (w *world) follow(t *rapid.T, result chan confirmation, atCall int, found bool) {
	select {
	case reply := <-w.requests:
		heldAtStart, _ := w.tracked.Get()
		w.send(func(*rapid.T) {
			object := w.stored
			w.send(func(t *rapid.T) {
				if object != nil {
					w.delivered[object], w.vouched[object.UID] = true, true
				} else if heldAtStart != nil {
					w.buried[heldAtStart.UID] = true
				}
				reply <- object
				w.follow(t, result, atCall, object != nil)
			})
		})
	case got := <-result:
		if found != (got.err == nil) || apierrors.IsNotFound(got.err) {
			t.Errorf("Confirm failed with %v, and the server had the object: %v", got.err, found)
		}
		if got.err == nil && w.history[got.object] < atCall {
			t.Errorf("Confirm returned revision %d, but was called at %d", w.history[got.object], atCall)
		}
	}
}

func (w *world) checkServedCopy(t *rapid.T) {
	object, err := w.tracked.Get()
	revision := w.history[object]
	switch {
	case err != nil:
		if object != nil || !errors.Is(err, gate.ErrNotReady) || apierrors.IsNotFound(err) {
			t.Errorf("a shut gate returned %v, %v", object, err)
		}
		return
	case !w.delivered[object]:
		t.Errorf("invented %v", object)
	case revision < w.floor:
		t.Errorf("went back from revision %d to %d", w.floor, revision)
	case w.dropsUID:
		// Without UIDs, a lost deletion hides where one incarnation ends.
	case !w.vouched[object.UID]:
		t.Errorf("served revision %d on the word of the cache alone", revision)
	case w.buried[object.UID]:
		t.Errorf("served revision %d after learning of its deletion", revision)
	}
	for other := range w.delivered {
		if w.ordered && w.history[other] > revision {
			t.Errorf("served revision %d after seeing %d", revision, w.history[other])
		}
	}
	w.floor = revision
}

func (w *world) deliverAll(t *rapid.T) {
	for len(w.inFlight) > 0 {
		news := w.inFlight[0]
		w.inFlight = w.inFlight[1:]
		news(t)
		w.checkServedCopy(t)
	}
}

func TestTrackNeverGoesBackAndNeverInvents(t *testing.T) {
	for name, server := range map[string]struct {
		version           func(int) string
		ordered, dropsUID bool
	}{
		"ordered versions":   {strconv.Itoa, true, false},
		"no cached UID":      {strconv.Itoa, true, true},
		"unordered versions": {func(revision int) string { return strconv.Itoa(revision * 7919 % 10007) }, false, false},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			w := newWorld(server.version, server.ordered)
			w.dropsUID = server.dropsUID
			defer w.deliverAll(t) // ends the Confirm calls of a failed run too
			t.Repeat(map[string]func(*rapid.T){
				"write": w.write, "delete": w.delete, "confirm": w.confirm,
				// Twice, so that news is delivered about as fast as it is made.
				"deliver": w.deliver, "deliver too": w.deliver,
				"": w.checkServedCopy,
			})

			// A gate that never opened would pass all of the above.
			w.deliverAll(t)
			w.confirm(t)
			w.deliverAll(t)
			if got, _ := w.tracked.Get(); got != w.stored {
				t.Errorf("after an undisturbed read Get() = %v, want %v", got, w.stored)
			}
		}))
	}
}
