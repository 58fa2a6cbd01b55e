package ir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/enginetest"
	"github.com/startuplint/startuplint/internal/ir"
)

// reachesWithout reports whether the entry leads to a block on a way that avoids another.
func reachesWithout(fn *ir.Func, target, avoided int32) bool {
	seen := map[int32]bool{avoided: true}
	for work := []int32{0}; len(work) > 0; work = work[1:] {
		if b := work[0]; !seen[b] {
			seen[b] = true
			work = append(work, fn.Blocks[b].Succs...)
		}
	}
	return seen[target]
}

func TestDominatesMeansThatNoWayGoesRound(t *testing.T) {
	fn := enginetest.Summaries(t, enginetest.Package{Name: "shop", Files: []string{`
func Open(orders chan int, names []string) {
	if os.Chdir("stock") != nil {
		return
	}
	defer close(orders)
shelves:
	for _, name := range names {
		for order := range orders {
			switch order {
			case 0:
				continue shelves
			case 1:
				os.Remove(name)
				fallthrough
			case 2:
				defer os.Chdir(name)
			default:
				break shelves
			}
		}
		os.Mkdir(name, 0)
	}
	os.Chdir("..")
}`}}).Func("example.com/shop.Open")
	assert.Greater(t, len(fn.Blocks), 10)
	for a := range ir.Ref(len(fn.Ops)) {
		for b := range ir.Ref(len(fn.Ops)) {
			if above, below := fn.Ops[a].Block, fn.Ops[b].Block; above != below {
				assert.Equal(t, !reachesWithout(fn, below, above), fn.Dominates(a, b), "b%d over b%d", above, below)
			}
		}
	}
}
