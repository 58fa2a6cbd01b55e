package ir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/enginetest"
)

func TestFunctionPrintsItsBlocks(t *testing.T) {
	program := enginetest.Summaries(t, enginetest.Package{Name: "shop", Files: []string{`
func Open(done chan struct{}) {
	if os.Chdir("stock") != nil {
		return
	}
	defer close(done)
	select {
	case <-done:
	case <-time.After(1):
	}
}`}})
	assert.Equal(t, `func example.com/shop.Open
b0:
	v0 = param done [tracked]
	v1 = const "stock"
	v2 = call os.Chdir v1 [fallible foreign] :3
	v3 = compute v2
	if v3 goto b1 else b2
b1:
	v4 = return :4
b2:
	v5 = const 1 [tracked]
	v6 = call time.After v5 [tracked foreign] :9
	goto b3 or b4
b3:
	v7 = receive v0 [tracked selected] :8
	goto b6
b4:
	goto b5 or b7
b5:
	v8 = receive v6 [selected] :9
	goto b6
b6:
	v9 = return :9
	goto b8
b7:
b8:
	v10 = close v0 [deferred] :6
`, program.Func("example.com/shop.Open").String())
}
