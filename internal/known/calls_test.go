package known

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLookup(t *testing.T) {
	for _, c := range []struct {
		path, member string
		want         Role
	}{
		{"github.com/cenkalti/backoff/v5", "Retry", Poll},
		{"github.com/coreos/go-systemd/v22/daemon", "SdNotify", Announce},
		{"k8s.io/klog/v2", "Fatalf", Exit},
		{"k8s.io/klog/v2", "Infof", Inert},
		{"sync/atomic", "Bool.CompareAndSwap", Store},
		{"sync/atomic", "AddInt64", Update},
		{"example.com/log", "Fatalf", Unknown},
	} {
		role, _ := Lookup(c.path, c.member)
		assert.Equal(t, c.want, role, c.path+"."+c.member)
	}
}

// A row for a library whose source is read too would be played twice, or hide what that source does.
func TestEveryRowIsOfAModelledLibrary(t *testing.T) {
	member := regexp.MustCompile(`(\.([a-uw-zA-Z_*]|v\D)[^./]*)+$`) // ".v2" is part of a path
	for name := range calls {
		assert.True(t, IsLibrary(member.ReplaceAllString(name, "")), name)
	}
}

func TestDeclareAcceptsBothSpellingsOfAMethod(t *testing.T) {
	declared := Declare([]string{"(*example.com/pool.Pool).Go"}, []string{"example.com/pool.Pool.Wait"}, nil, nil)
	assert.Equal(t, Declared{"example.com/pool.Pool.Go": Launch, "example.com/pool.Pool.Wait": DeclaredWait}, declared)
}

func TestSaysReadyIgnoresNegations(t *testing.T) {
	assert.True(t, SaysReady("isReady"))
	for _, name := range []string{"alreadyClosed", "notReady", "unsynced", "restarted"} {
		assert.False(t, SaysReady(name), name)
	}
}
