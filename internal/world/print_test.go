package world_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/world"
)

func TestWorldPrintsItsCachesAndFrames(t *testing.T) {
	w := enginetest.Main(t, `func main() {
	factory := informers.NewSharedInformerFactory(nil, 0)
	pods := factory.Core().V1().Pods().Lister()
	go func() { pods.List(nil) }()
	factory.Start(nil)
}`)
	assert.Equal(t, `factory 0 []
	0.go:2 create factory 0 in #3 main.main
	0.go:5 start factory 0 in #3 main.main
informer 0 Pod of factory 0 []
	0.go:3 register informer 0 Pod in #3 main.main
	0.go:4 list informer 0 Pod in #4 main.main$1
#0 main.init (scope)
	.:0 call #1 main.init
#1 main.init <#0
#2 main.main (scope)
	0.go:1 call #3 main.main
#3 main.main <#2
	0.go:2 create factory 0
	0.go:3 register informer 0 Pod
	0.go:4 launch #4 main.main$1
	0.go:5 start factory 0
#4 main.main$1 <#3
	0.go:4 read pods
	0.go:4 list informer 0 Pod
`, w.String())
}

func TestEveryKindOfStepHasAName(t *testing.T) {
	for kind := range world.Serve + 1 {
		assert.NotEmpty(t, kind.String(), "kind %d", uint8(kind))
	}
}
