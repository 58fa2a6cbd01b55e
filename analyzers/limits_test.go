package analyzers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/check"
)

const box = "type Box struct{ next *Box; rows map[string]int }\nfunc (b *Box) Fill() { b.rows = map[string]int{} }\n"

// longChain has packages that do nothing but call the one before.
func longChain(n int) []sourcePackage {
	program := []sourcePackage{{"part0", []string{"func Start() {}"}}}
	for i := range n {
		program = append(program, sourcePackage{fmt.Sprint("part", i+1), []string{fmt.Sprintf("func Start() { part%d.Start() }", i)}})
	}
	return program
}

func TestEachLimitSaysWhereItApplies(t *testing.T) {
	for _, c := range []struct {
		limit        string
		within, past []sourcePackage
	}{
		{"size or depth", deepCalls(100), deepCalls(5100)},
		{
			"recursion",
			onePackage(box, "func Grow(b *Box) { b.Fill(); Grow(b) }"),
			onePackage(box, "func Grow(b *Box) { b.Fill(); Grow(&Box{next: b}) }"),
		},
		{
			"frames",
			onePackage(box, "func Run() {\n"+repeat(50, "new(Box).Fill()\n")+"}"),
			onePackage(box, "func Run() {\n"+repeat(150, "new(Box).Fill()\n")+"}"),
		},
		{
			"objects",
			onePackage(box, "func Run(i int) { []*Box{"+repeat(5, "{},")+"}[i].Fill() }"),
			onePackage(box, "func Run(i int) { []*Box{"+repeat(20, "{},")+"}[i].Fill() }"),
		},
		{"the size of facts", longChain(10), longChain(510)},
	} {
		t.Run(c.limit, func(t *testing.T) {
			assert.Empty(t, limitsOn(t, c.limit, c.within))
			limits := limitsOn(t, c.limit, c.past)
			if assert.NotEmpty(t, limits) {
				assert.Positive(t, limits[0].Line)
			}
		})
	}
}

func limitsOn(t *testing.T, what string, program []sourcePackage) (limits []check.Step) {
	for _, action := range analyze(t, typeCheck(t, program)).Roots {
		for _, limit := range action.Result.(*check.Result).Limits {
			if strings.HasPrefix(limit.Note, "a limit on "+what) {
				limits = append(limits, limit)
			}
		}
	}
	return limits
}
