package harm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

const operator = `var ctx context.Context; var c crclient.Client
	func main() { mgr, _ := cr.NewManager(nil, cr.Options{}); c = mgr.GetClient(); run(); mgr.Start(ctx) }
`

func TestAFailedReadLeavesItsObjectEmpty(t *testing.T) {
	w := enginetest.Main(t, operator+`func run() { var pods corev1.PodList
		c.List(ctx, &pods)
		os.WriteFile("pods", []byte{byte(len(pods.Items))}, 0) }`)
	assert.Equal(t, "write a wrong file", harm.OfFailure(order.New(w.World).Paths(w.Steps(world.ClientRead))[0]).Does)
}

func TestAMissingEntryThatIsConfirmedDoesNoHarm(t *testing.T) {
	for confirm, want := range map[string]harm.Level{"true": harm.Lasts, "c.Get(ctx, crclient.ObjectKey{}, &corev1.Pod{}) != nil": harm.None} {
		w := enginetest.Main(t, operator+`var seen = map[string]bool{}
			func Mark() { seen["web"] = true }
			func run() { ok := seen["web"] // @read
				if !ok && `+confirm+` { os.Remove("web") } }`)
		assert.Equal(t, want, harm.OfUnfinished(order.New(w.World).Paths(w.At("read", world.Read))[0]).Level, confirm)
	}
}
