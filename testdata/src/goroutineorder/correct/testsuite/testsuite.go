// A suite that other projects import is test code, whatever its file is called.
package testsuite

import (
	"testing"
	"time"
)

func TestDeletion(t *testing.T) {
	var last *string
	go func() { last = new(string) }()
	time.Sleep(time.Second)
	t.Log(*last)
}
