package managers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/managers"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// gather returns the manager of a main function that has the given statements.
func gather(t *testing.T, statements string) (*enginetest.World, *managers.Manager) {
	t.Helper()
	w := enginetest.Main(t, `func main() {
		ctx := context.Background()
		mgr, _ := cr.NewManager(nil, cr.Options{})
		`+statements+`
	}`)
	all := managers.Gather(order.New(w.World))
	require.Len(t, all, 1)
	return w, all[0]
}

func TestEachReadIsPlacedAgainstTheStart(t *testing.T) {
	w, m := gather(t, `c := mgr.GetClient()
		c.List(ctx, &corev1.PodList{}) // @ahead
		go func() { c.List(ctx, &corev1.PodList{}) }() // @beside
		go func() { <-mgr.Elected(); c.List(ctx, &corev1.PodList{}) }() // @elected
		mgr.AddHealthzCheck("", func(*http.Request) error { return c.List(ctx, &corev1.PodList{}) }) // @served
		mgr.Add(crmanager.RunnableFunc(func(context.Context) error { return c.List(ctx, &corev1.PodList{}) })) // @runnable
		mgr.GetAPIReader().List(ctx, &corev1.PodList{}) // @live
		mgr.Start(ctx)`)
	early, ordered := map[string]managers.Timing{}, []string(nil)
	for _, use := range m.Uses() {
		require.NotEqual(t, order.Unknown, use.Verdict, use.Reason)
		if use.Verdict == order.Early {
			early[w.Label(use.Step)] = use.Timing
		} else {
			ordered = append(ordered, w.Label(use.Step))
		}
	}
	assert.Equal(t, map[string]managers.Timing{"ahead": managers.Ahead, "beside": managers.Beside, "served": managers.Served}, early)
	assert.ElementsMatch(t, []string{"elected", "runnable"}, ordered)
}

func TestAManagerThatIsHandedOnMayBeStartedThere(t *testing.T) {
	_, m := gather(t, `http.NewRequestWithContext(context.WithValue(ctx, 0, mgr), "", "", nil)
		mgr.GetClient().List(ctx, &corev1.PodList{})`)
	require.Len(t, m.Uses(), 1)
	assert.Equal(t, order.Unknown, m.Uses()[0].Verdict)
}

func TestOnlyAWaitWithNoWayOutHangs(t *testing.T) {
	for statements, hangs := range map[string]int{
		"<-mgr.Elected()": 1,
		"select { case <-mgr.Elected(): case <-time.After(time.Hour): }":          1,
		"go func() { <-mgr.Elected() }()":                                         0,
		"select { case <-mgr.Elected(): log.Print(1); default: }":                 0,
		"other := make(chan int); select { case <-mgr.Elected(): case <-other: }": 0,
	} {
		_, m := gather(t, statements+"; mgr.Start(ctx)")
		assert.Len(t, m.Hangs(), hangs, statements)
	}
}

func TestAReadyCheckKeepsRequestsFromATable(t *testing.T) {
	for check, early := range map[string]bool{
		"crhealthz.Ping": true,
		`func(*http.Request) error { if rules.Load() == nil { return errors.New("") }; return nil }`: false,
	} {
		w, m := gather(t, `var rules atomic.Pointer[string]
			mgr.Add(crmanager.RunnableFunc(func(context.Context) error { rules.Store(new(string)); return nil })) // @fill
			mgr.GetWebhookServer().Register("/", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Write([]byte(*rules.Load())) // @read
			}))
			mgr.AddReadyzCheck("", `+check+`)
			mgr.Start(ctx)`)
		tables := m.Tables(world.Runnable, world.Webhook)
		require.Len(t, tables, 1)
		require.Len(t, tables[0].Uses, 1)
		assert.Equal(t, "fill", w.Label(tables[0].Fill))
		assert.Equal(t, "read", w.Label(tables[0].Uses[0].Step))
		assert.Equal(t, early, m.IsEarly(tables[0], tables[0].Uses[0]), check)
	}
}

func TestAGenericHelperReadsTheTypeThatItIsGiven(t *testing.T) {
	w := enginetest.Main(t, `func get[T crclient.Object](c crclient.Client, object T) { c.Get(nil, crclient.ObjectKey{}, object) }
		func main() { mgr, _ := cr.NewManager(nil, cr.Options{}); get(mgr.GetClient(), &corev1.Secret{}); mgr.Start(nil) }`)
	require.Len(t, w.Steps(world.ClientRead), 1)
	assert.Equal(t, "Secret", w.Steps(world.ClientRead)[0].Informer.Name)
}
