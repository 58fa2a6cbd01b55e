package analyzers_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOneMistakeOnASharedInformerHidesNoOther(t *testing.T) {
	for id, mistake := range map[string]string{
		"ignored-wait": `func other(c *podCache) {
			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			defer cancel()
			cache.WaitForCacheSync(ctx.Done(), c.synced)
			pods, _ := c.lister.List(labels.Everything())
			os.WriteFile("other", fmt.Append(nil, len(pods)), 0o600)
		}`,
		"swallowed-wait": `func other(c *podCache) { log.Print(c.first()) }
		func (c *podCache) first() (*corev1.Pod, error) {
			if !c.synced() { return &corev1.Pod{}, nil }
			return c.lister.Pods("").Get("first")
		}`,
	} {
		source := "func main() { c := newPods(); c.start(); go count(c.lister); other(c) }\n" + mistake + parts
		assert.ElementsMatch(t, []string{id, "unsynced-read"}, verdict(analyze(t, typeCheck(t, []sourcePackage{oneFile("main", source)}))))
	}
}

func TestOneEditInADependencyGivesOneFinding(t *testing.T) {
	table := oneFile("table", `var known = map[string]bool{}
		func Follow(pods cache.SharedIndexInformer) {
			pods.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(pod any) { known[fmt.Sprint(pod)] = true }})
		}
		func Has(name string) bool { return known[name] }`)
	main := oneFile("main", `
		func main() {
			factory := informers.NewSharedInformerFactory(nil, 0)
			table.Follow(factory.Core().V1().Pods().Informer())
			factory.Start(nil)
			factory.WaitForCacheSync(nil)
			if !table.Has("one") { os.Remove("one") }
			if !table.Has("two") { os.Remove("two") }
		}`)
	assert.Equal(t, []string{"handler-not-synced"}, verdict(analyze(t, typeCheck(t, []sourcePackage{table, main}))))
}
