package flow_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/flow"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

const secrets = `
var secrets listers.SecretNamespaceLister
func act(...any)
func main() {
	secrets = informers.NewSharedInformerFactory(nil, 0).Core().V1().Secrets().Lister().Secrets("")
	run()
}
`

// traced returns how the answer at the label "read" bears on each labelled line.
func traced(t *testing.T, source string, results ...flow.Value) (map[string]flow.How, *flow.Trace) {
	w := enginetest.Main(t, secrets+source)
	trace := new(flow.Archive).Tracer().Trace(order.New(w.World).Paths(w.At("read", world.Get, world.List))[0], results)
	hows := map[string]flow.How{}
	for _, change := range trace.Changes() {
		if label := w.Label(change.Step); label != "" {
			hows[label] = max(hows[label], change.How)
		}
	}
	return hows, trace
}

func TestAMissIsFollowedThroughCallersAndCallees(t *testing.T) {
	hows, trace := traced(t, `
	func lookUp() (*corev1.Secret, error) {
		secret, err := secrets.Get("tls") // @read
		if err != nil { return nil, fmt.Errorf("looking up: %w", err) }
		return secret, nil
	}
	func show(secret *corev1.Secret) {
		act(secret.Name) // @nil
	}
	func run() {
		secret, err := lookUp()
		if apierrors.IsNotFound(err) {
			act() // @absent
		}
		if err == nil {
			act() // @found
		}
		act() // @always
		show(secret) // @passed
	}`, flow.Lacking, flow.NotFound)
	assert.Equal(t, map[string]flow.How{"absent": flow.Provoked, "found": flow.Skipped, "passed": flow.Fed, "nil": flow.Panics}, hows)
	assert.True(t, trace.Returns[0].Fails())
}

func TestAnEmptyListSkipsItsLoopAndFillsNoSet(t *testing.T) {
	hows, _ := traced(t, `func run() {
		all, _ := secrets.List(labels.Everything()) // @read
		seen := map[string]bool{}
		for _, secret := range all {
			act() // @each
			seen[secret.Name] = true
		}
		if !seen["tls"] {
			act() // @unseen
		}
		act() // @always
	}`, flow.Lacking)
	assert.Equal(t, map[string]flow.How{"each": flow.Skipped, "unseen": flow.Provoked}, hows)
}

func TestAKeyIsTracedToItsCallers(t *testing.T) {
	const get = "func get(name string) { secrets.Get(name) } // @read\n"
	constant := flow.KeyOf(enginetest.Main(t, secrets+get+`func run() { get("a"); get("b") }`).At("read", world.Get)...)
	assert.Len(t, constant.Constants, 2)
	assert.False(t, constant.Arrives)
	listed := flow.KeyOf(enginetest.Main(t, secrets+get+`func run() { for _, name := range os.Args { get(name) } }`).At("read", world.Get)...)
	assert.True(t, listed.Arrives)
}
