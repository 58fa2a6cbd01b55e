package harm_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/harm"
	"github.com/startuplint/startuplint/internal/order"
	"github.com/startuplint/startuplint/internal/world"
)

// controller reads secrets that nothing waits for. A source declares run, and may call work with what to do for each pod.
const controller = `
var (
	api     kubernetes.Interface
	ctx     context.Context
	factory informers.SharedInformerFactory
	secrets listers.SecretNamespaceLister
	queue   workqueue.TypedRateLimitingInterface[string]
)
func main() {
	factory = informers.NewSharedInformerFactory(api, 0)
	secrets = factory.Core().V1().Secrets().Lister().Secrets("")
	queue = workqueue.NewTypedRateLimitingQueue[string](nil)
	factory.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: enqueue})
	factory.Start(nil)
	run()
}
func enqueue(object any) { queue.Add(fmt.Sprint(object)) }
func onPod(do func(any)) { factory.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: do}) }
func work(do func(string) error) {
	for {
		key, _ := queue.Get()
		if err := do(key); err != nil {
			queue.AddRateLimited(key)
		}
	}
}
func tick(do func()) { wait.Until(do, time.Second, nil) }
func serve(do http.HandlerFunc) { http.ListenAndServe("", do) }
func remove(name string) error { return api.CoreV1().Pods("").Delete(ctx, name, metav1.DeleteOptions{}) }
func save(data map[string]string) error {
	_, err := api.CoreV1().ConfigMaps("").Update(ctx, &corev1.ConfigMap{Data: data}, metav1.UpdateOptions{})
	return err
}
func create(name string) error {
	_, err := api.CoreV1().Secrets("").Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	return err
}
func names() map[string]string {
	all, _ := secrets.List(labels.Everything())
	found := map[string]string{}
	for _, secret := range all { found[secret.Name] = "" }
	return found
}
`

// worstMiss returns the worst harm among the reads of the secrets.
func worstMiss(t *testing.T, source string) (worst harm.Harm) {
	w := enginetest.Main(t, controller+source)
	reads := append(w.Steps(world.Get), w.Steps(world.List)...)
	require.NotEmpty(t, reads)
	c := caches.Gather(order.New(w.World), reads[0].Informer)
	for _, read := range c.Graph.Paths(c.Reads) {
		if ends := harm.OfMiss(c, read); read.Scope.Func.Name == "main" && ends.Level >= worst.Level {
			worst = ends
		}
	}
	return worst
}

// A scenario is a source, and a part of what its worst harm does.
type scenario struct{ does, source string }

func assertMisses(t *testing.T, want harm.Level, scenarios map[string]scenario) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			got := worstMiss(t, s.source)
			assert.Equal(t, want, got.Level, got.Does)
			assert.Contains(t, got.Does, s.does)
		})
	}
}

func TestAMissThatLasts(t *testing.T) {
	assertMisses(t, harm.Lasts, map[string]scenario{
		"absent owner": {"delete a Pod", `func run() { work(func(key string) error {
			_, err := secrets.Get(key); if apierrors.IsNotFound(err) { return remove(key) }; return err }) }`},
		"not in a set": {"delete a Pod", `func run() { tick(func() {
			known := names(); for _, name := range os.Args { if _, ok := known[name]; !ok { remove(name) } } }) }`},
		"through a flag": {"delete a Pod", `func run() { tick(func() {
			stale := false
			if _, err := secrets.Get("tls"); err != nil && len(os.Args) > 1 { stale = true }
			if stale { remove("gateway") } }) }`},
		"made up": {"made-up Secret", `func run() { tick(func() { save(map[string]string{"tls": anySecret().Name}) }) }
			func anySecret() *corev1.Secret {
				if secret, err := secrets.Get("tls"); err == nil { return secret }
				return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "default"}} }`},
		"made up, and handed to unseen code": {"made-up Secret", `func answer(*corev1.Secret)
			func run() { tick(func() { answer(anySecret()) }) }
			func anySecret() *corev1.Secret {
				if secret, err := secrets.Get("tls"); err == nil { return secret }
				return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "default"}} }`},
		"error dropped":   {"panic", `func run() { secret, _ := secrets.Get("tls"); klog.Info(secret.Name) }`},
		"last of none":    {"panic", `func run() { all, _ := secrets.List(labels.Everything()); klog.Info(all[len(all)-1]) }`},
		"divided by none": {"panic", `func run() { klog.Info(len(os.Args) % len(names())) }`},
		"not at any index": {"delete a Pod", `func run() { tick(func() { all, _ := secrets.List(labels.Everything())
			if slices.IndexFunc(all, func(s *corev1.Secret) bool { return s.Name == "tls" }) == -1 { remove("gateway") } }) }`},
		"topped up": {"create a Pod", `func run() { tick(func() { for n := len(names()); n < 3; n++ {
			api.CoreV1().Pods("").Create(ctx, &corev1.Pod{ObjectMeta: metav1.ObjectMeta{GenerateName: "spare-"}}, metav1.CreateOptions{}) } }) }`},
		"lines left out of a file": {"for good", `func run() { file, _ := os.Create("names"); for name := range names() { fmt.Fprintln(file, name) } }`},
		"built in": {"pool.size", `type pool struct{ size int }
			func (p *pool) ServeHTTP(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, p.size) }
			func run() { http.ListenAndServe("", &pool{size: len(names())}) }`},
		"remembered by key": {"kinds", `var kinds = map[string]string{}
			func kindOf(name string) string {
				kind, ok := kinds[name]
				if ok { return kind }
				if secret, err := secrets.Get(name); err == nil { kind = secret.Name }
				kinds[name] = kind
				return kind }
			func run() { tick(func() { log.Print(kindOf("tls")) }) }`},
		"a few quick tries": {"drop an item", `func run() { work(func(string) error {
			for i := 0; i < 3; i++ { if _, err := secrets.Get("tls"); err == nil { return save(nil) }; time.Sleep(time.Millisecond) }
			return nil }) }`},
		"written in a return": {"change a ConfigMap", `func run() { work(func(string) error { _, err := settle(ctx); return err }) }
			func settle(context.Context) (*int, error) { if len(names()) > 0 { return nil, nil }; return nil, clear(ctx) }
			func clear(context.Context) error { return save(nil) }`},
		"one of a sum": {"delete a Pod", `func run() { tick(func() {
			found := names(); if len(found["tls"])+len(found["ca"]) == 0 { remove("gateway") } }) }`},
		"left over": {"delete a Pod", `func run() { tick(func() { stale := map[string]bool{}; for _, name := range os.Args { stale[name] = true }
			for name := range names() { delete(stale, name) }; for name := range stale { remove(name) } }) }`},
		"setter": {"wrongly change a ConfigMap", `func run() { object := &corev1.ConfigMap{}; object.SetLabels(names())
			api.CoreV1().ConfigMaps("").Update(ctx, object, metav1.UpdateOptions{}) }`},
		"search of nested lists": {"delete a Pod", `func run() { tick(func() { all, _ := secrets.List(labels.Everything())
			next: for _, name := range os.Args {
				for _, secret := range all { for key := range secret.Data { if key == name { continue next } } }
				remove(name) } }) }`},
		"sent to a reaper": {"delete a Pod", `func run() { doomed := make(chan string); go func() { for name := range doomed { remove(name) } }()
			tick(func() { if _, err := secrets.Get("tls"); err != nil { doomed <- "gateway" } }) }`},
		"greatest of none": {"panic", `func run() { all, _ := secrets.List(labels.Everything())
			klog.Info(slices.MaxFunc(all, func(a, b *corev1.Secret) int { return 0 })) }`},
		"computed once": {"for good", `func run() { all := sync.OnceValue(names); tick(func() { klog.Info(all()) }) }`},
		"stored to":     {"panic", `func run() { secret, _ := secrets.Get("tls"); secret.Name = "old" }`},
		"type asserted": {"panic", `func run() {
			item, _, _ := factory.Core().V1().Secrets().Informer().GetStore().GetByKey("tls"); klog.Info(item.(*corev1.Secret).Name) }`},
		"filtered out": {"drop an event", `func run() { factory.Core().V1().Pods().Informer().AddEventHandler(cache.FilteringResourceEventHandler{
			FilterFunc: func(any) bool { _, err := secrets.Get("tls"); return err == nil }, Handler: cache.ResourceEventHandlerFuncs{}}) }`},
		"no objection": {"let through", `func run() { serve(func(w http.ResponseWriter, _ *http.Request) { if check() != nil { w.WriteHeader(403) } }) }
			func check() error { if _, ok := names()["banned"]; ok { return errors.New("banned") }; return nil }`},
		"fails its group": {"fail to start", `func run() { var g errgroup.Group; g.Go(func() error { _, err := secrets.Get("tls"); return err }); g.Wait() }`},
		"remembered, then refused": {"kinds", `var kinds = map[string]int{}
			func kindOf(name string) int { kind, ok := kinds[name]; if ok { return kind }; kind = len(names()); kinds[name] = kind; return kind }
			func run() { serve(func(w http.ResponseWriter, _ *http.Request) { if kindOf("tls") == 0 { w.WriteHeader(503) } }) }`},
		"its own count of tries": {"use up its retries", `var job struct{ tries int }
			func run() { for { key, _ := queue.Get(); if _, err := secrets.Get("tls"); err != nil && job.tries < 3 { queue.Add(key) } } }`},
		"seeds an allocator": {"taken", `var taken = map[string]bool{}
			func run() { for name := range names() { taken[name] = true }
				serve(func(http.ResponseWriter, *http.Request) { for _, name := range os.Args { if !taken[name] { taken[name] = true; return } } }) }`},
		"short list": {"change a ConfigMap", `func run() { tick(func() { save(names()) }) }`},
		"nil in a log": {"panic", `func run() { work(func(key string) error {
			secret, err := secrets.Get(key); if err != nil { log.Print(secret.Name) }; return err }) }`},
		"fatal": {"end the process", `func run() { if _, err := secrets.Get("tls"); err != nil { log.Fatal(err) } }`},
		"fatal further up": {"end the process", `func run() { if err := load(); err != nil { log.Fatal(err) } }
			func load() error { if _, err := secrets.Get("tls"); err != nil { return fmt.Errorf("load: %w", err) }; return nil }`},
		"created again": {"end the process", `func run() {
			if _, err := secrets.Get("tls"); err == nil { return }; if err := create("tls"); err != nil { log.Fatal(err) } }`},
		"forgotten": {"drop an item", `func run() { work(func(key string) error {
			secret, err := secrets.Get(key); if err != nil { return nil }; return save(map[string]string{key: secret.Name}) }) }`},
		"event dropped": {"drop an event", `func run() { onPod(func(any) { if _, err := secrets.Get("tls"); err == nil { save(nil) } }) }`},
		"served":        {"serve a wrong answer", `func run() { serve(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, names()) }) }`},
		"kept":          {"wrong for good", `var known map[string]string; func run() { known = names(); tick(func() { save(known) }) }`},
	})
}

func TestAMissThatHeals(t *testing.T) {
	assertMisses(t, harm.Heals, map[string]scenario{
		"requeued": {"retried", `func run() { work(func(key string) error {
			secret, err := secrets.Get(key); if err != nil { return err }; return save(map[string]string{key: secret.Name}) }) }`},
		"logged": {"", `func run() { tick(func() { log.Print(names()) }) }`},
		"only a retry is skipped": {"", `func run() { onPod(func(any) {
			if _, err := secrets.Get("tls"); err != nil { return }
			if _, err := os.Stat("tls"); err != nil { queue.Add("again") } }) }`},
		"second try misses too": {"retried", `func run() { work(func(key string) error {
			secret, err := secrets.Get(key)
			if err != nil { if secret, err = secrets.Get("default"); err != nil { return err } }
			return save(map[string]string{key: secret.Name}) }) }`},
		"unrelated panic": {"", `func run() { tick(func() { if _, err := secrets.Get("tls"); err != nil { count() } }) }
			func count() { if len(os.Args) == 0 { panic("no name") } }`},
		"only on an update": {"drop an event", `func run() {
			factory.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
				UpdateFunc: func(any, any) { if _, err := secrets.Get("tls"); err == nil { save(nil) } }}) }`},
		"queued anyway": {"drop an event", `func run() {
			factory.Core().V1().Nodes().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
				AddFunc: func(any) { for name := range names() { queue.Add(name) } }})
			work(remove) }`},
		"queued by a clock": {"drop an item", `func run() { go tick(func() { queue.Add("all") }); work(func(string) error {
			if _, err := secrets.Get("tls"); err != nil { return nil }; return save(nil) }) }`},
		"sorted": {"", `func run() { tick(func() { all, _ := secrets.List(labels.Everything()); less(all, len(os.Args)) }) }
			func less(all []*corev1.Secret, i int) bool { return all[i].Name < "m" }`},
		"changed after its creation": {"retried", `func run() { work(func(key string) error {
			secret, err := secrets.Get(key)
			if err != nil {
				secret = &corev1.Secret{}
				if _, err := api.CoreV1().Secrets("").Create(ctx, secret, metav1.CreateOptions{}); err != nil { return err }
			}
			_, err = api.CoreV1().Secrets("").Update(ctx, secret, metav1.UpdateOptions{})
			return err }) }`},
		"a select is no exit": {"", `func run() { tick(func() { if _, err := secrets.Get("tls"); err != nil {
			select { case <-ctx.Done(): case <-time.After(time.Second): } } }) }`},
		"only a fault is skipped": {"", `func run() { serve(func(w http.ResponseWriter, r *http.Request) {
			if _, err := secrets.Get("tls"); err == nil && r.Host == "" { http.Error(w, "no host", 400) } }) }`},
		"an edited copy": {"", `func deleteKey(document string) (string, error)
			func run() { tick(func() { if _, err := secrets.Get("tls"); err != nil { log.Print(deleteKey("{}")) } }) }`},
		"an error in a result": {"", `type result struct{ fault error }
			func (r *result) fail(err error) { r.fault = err }
			func file(*result)
			func run() { work(func(key string) error { r := &result{}; defer file(r)
				if _, err := secrets.Get(key); err != nil { r.fail(err); return nil }; return save(nil) }) }`},
		"a removal that cannot fail": {"", `func removePrefix(string)
			func run() { tick(func() { if _, err := secrets.Get("tls"); err != nil { removePrefix("10.") } }) }`},
		"an error of an unknown maker": {"retried", `func complain(string) error
			func find() (*corev1.Secret, error) { secret, _ := secrets.Get("tls"); if secret == nil { return nil, complain("none") }; return secret, nil }
			func run() { work(func(string) error { secret, err := find(); if err != nil { return err }; log.Print(secret.Name); return nil }) }`},
		"a helper's guard on a type": {"", `func nameOf(object any) string { secret, ok := object.(*corev1.Secret); if !ok { panic("no secret") }; return secret.Name }
			func run() { tick(func() { object, _, _ := factory.Core().V1().Secrets().Informer().GetStore().GetByKey("tls"); log.Print(nameOf(object)) }) }`},
		"a deletion far down other work": {"delete a Pod", `func one() { two() }; func two() { three() }; func three() { remove("old") }
			func run() { tick(func() { if _, err := secrets.Get("tls"); err != nil { one() } }) }`},
		"kept by a package that follows the cache": {"wrong", `var known map[string]string; var changes int
			func run() { known = names(); tick(func() { save(known) })
				factory.Core().V1().Secrets().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(any) { changes++ }}) }`},
		"a scratch file": {"", `func run() { tick(func() { if _, err := secrets.Get("tls"); err != nil { probe() } }) }
			func probe() { file, _ := os.CreateTemp("", ""); defer os.Remove(file.Name()) }`},
		"left to the next handler": {"", `func run() { next := http.NotFoundHandler(); serve(func(w http.ResponseWriter, r *http.Request) {
			secret, err := secrets.Get("tls"); if err != nil { next.ServeHTTP(w, r); return }; w.Write([]byte(secret.Name)) }) }`},
		"kept, but queued too": {"wrong", `var newest = "none"
			func run() { onPod(func(any) {
				secret, err := secrets.Get("tls"); if err != nil { queue.Add("again"); return }; newest = secret.Name })
				tick(func() { save(map[string]string{"newest": newest}) }) }`},
		"the controller hears of the other too": {"drop an event", `type pairer struct{}
			func (*pairer) pod(any) { if _, err := secrets.Get("tls"); err == nil { save(nil) } }
			func (*pairer) secret(any) { create("copy") }
			func run() { p := &pairer{}; onPod(p.pod)
				factory.Core().V1().Secrets().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: p.secret}) }`},
		"a nil from far below": {"", `func run() { tick(func() { log.Print(fifth().Name) }) }
			func first() *corev1.Secret { secret, _ := secrets.Get("tls"); return secret }
			func second() *corev1.Secret { return first() }
			func third() *corev1.Secret { return second() }
			func fourth() *corev1.Secret { return third() }
			func fifth() *corev1.Secret { return fourth() }`},
		"nothing to delete":     {"", `func run() { tick(func() { for name := range names() { remove(name) } }) }`},
		"left to the next tick": {"", `func run() { tick(func() { if _, err := secrets.Get("tls"); err == nil { save(nil) } }) }`},
		"refused": {"refuse", `func run() { serve(func(w http.ResponseWriter, _ *http.Request) {
			if _, err := secrets.Get("tls"); err != nil { http.Error(w, "later", http.StatusServiceUnavailable) } }) }`},
		"creation turned down": {"that exists", `func run() { work(func(key string) error {
			if _, err := secrets.Get(key); err == nil { return nil }; return create(key) }) }`},
	})
}

func TestAMissThatIsExpected(t *testing.T) {
	assertMisses(t, harm.None, map[string]scenario{
		"live read": {"API server", `func run() { work(func(key string) error {
			_, err := secrets.Get(key)
			if err != nil { _, err = api.CoreV1().Secrets("").Get(ctx, key, metav1.GetOptions{}) }
			if apierrors.IsNotFound(err) { return remove(key) }
			return err }) }`},
		"own events": {"own events", `func run() {
			factory.Core().V1().Secrets().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: enqueue})
			work(func(key string) error {
			if _, err := secrets.Get("tls"); err != nil { return nil }; return save(nil) }) }`},
	})
}

func TestAConstantArgumentRulesOutDamage(t *testing.T) {
	const source = `func run() { tick(func() { if len(names()) == 0 { tidy(%t) } }) }
		func tidy(dryRun bool) { if !dryRun { remove("gateway") } }`
	assert.Equal(t, harm.Lasts, worstMiss(t, fmt.Sprintf(source, false)).Level)
	assert.Equal(t, harm.Heals, worstMiss(t, fmt.Sprintf(source, true)).Level)
}

func TestAResyncBringsADroppedEventBack(t *testing.T) {
	const source = `func run() { pods := informers.NewSharedInformerFactory(api, %s)
		handle := func(any) { if _, err := secrets.Get("tls"); err == nil { save(nil) } }
		pods.Core().V1().Pods().Informer().AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc: handle, UpdateFunc: func(old, pod any) { %s }})
		pods.Start(nil) }`
	assert.Equal(t, harm.Heals, worstMiss(t, fmt.Sprintf(source, "time.Minute", "handle(pod)")).Level)
	assert.Equal(t, harm.Lasts, worstMiss(t, fmt.Sprintf(source, "0", "handle(pod)")).Level)
	assert.Equal(t, harm.Lasts, worstMiss(t, fmt.Sprintf(source, "time.Hour", "handle(pod)")).Level)
	assert.Equal(t, harm.Lasts, worstMiss(t, fmt.Sprintf(source, "time.Minute", "if old != pod { handle(pod) }")).Level)
}

func TestALostNudgeIsNoLostWork(t *testing.T) {
	const source = `var wake = make(chan string, 1)
		func run() { onPod(func(pod any) { if _, err := secrets.Get("tls"); err == nil { select { case wake <- %s: default: } } }) }`
	assert.Equal(t, harm.Lasts, worstMiss(t, fmt.Sprintf(source, "fmt.Sprint(pod)")).Level)
	assert.Equal(t, harm.Heals, worstMiss(t, fmt.Sprintf(source, `""`)).Level)
}

func TestWhatKeepsAMissFromLasting(t *testing.T) {
	assertMisses(t, harm.Heals, map[string]scenario{
		"below a threshold": {"incomplete", `func run() { tick(func() { all, _ := secrets.List(labels.Everything())
			var old []string; for _, secret := range all { if secret.Name != "tls" { old = append(old, secret.Name) } }
			if len(old) < 100 { return }; for _, name := range old { remove(name) } }) }`},
		"checked live": {"needless", `func run() { tick(func() { stale := map[string]bool{"web": true}
			for name := range names() { delete(stale, name) }
			for name := range stale { if _, err := api.CoreV1().Pods("").Get(ctx, name, metav1.GetOptions{}); err != nil { remove(name) } } }) }`},
		"one of two reasons to refuse": {"refuse", `func run() { serve(func(w http.ResponseWriter, _ *http.Request) {
				secret, err := secrets.Get("tls"); if len(os.Args) > 1 || err != nil { http.Error(w, "later", 503); return }; w.Write(secret.Data["key"]) }) }`},
		"only after a failure": {"delete a Pod", `func run() { if os.Chdir("/") != nil { if len(names()) == 0 { remove("web") } } }`},
		"deferred refusal": {"refuse", `func reply(w http.ResponseWriter) (err error) {
				defer func() { if err != nil { http.Error(w, "later", 503) } }()
				secret, err := secrets.Get("tls"); if err != nil { return err }; w.Write(secret.Data["key"]); return nil }
			func run() { serve(func(w http.ResponseWriter, _ *http.Request) { reply(w) }) }`},
		"status from a helper": {"refuse", `func statusOf(err error) int { if errors.Is(err, os.ErrInvalid) { return 400 }; return 503 }
			func run() { serve(func(w http.ResponseWriter, _ *http.Request) {
				secret, err := secrets.Get("tls"); if err != nil { http.Error(w, err.Error(), statusOf(err)); return }; w.Write(secret.Data["key"]) }) }`},
		"slower past the limit": {"retried", `func run() { for { key, _ := queue.Get()
			if _, err := secrets.Get("tls"); err == nil { save(nil) } else if queue.NumRequeues(key) < 5 { queue.AddRateLimited(key)
			} else { queue.AddAfter(key, time.Minute) } } }`},
		"result that asks for more": {"incomplete", `type result struct{ again bool }
			func sync() result { if _, err := secrets.Get("tls"); err != nil { return result{again: true} }; save(nil); return result{} }
			func run() { for { key, _ := queue.Get(); if sync().again { queue.Add(key) } } }`},
	})
}
