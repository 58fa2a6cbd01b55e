package known

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHintsMatchWholeWords(t *testing.T) {
	for _, hint := range []struct {
		says    func(string) bool
		yes, no []string
	}{
		{SaysReady, []string{"ready", "journalReady", "Store.is_loaded", "DNSReady", "readyCh2"},
			[]string{"overloaded", "already", "notReady", "unready", "restarted", "observing", "selected"}},
		{SaysStop, []string{"Close", "stopAll", "ShutDown", "cleanUp"}, []string{"ClosestPeer", "stopwatch", "Enclose"}},
		{SaysStartup, []string{"init", "SetUp", "loadRules", "initializeDB"}, []string{"initiator", "Opener", "primer"}},
		{SaysWait, []string{"waitForNode", "GetBlocking", "PollUntil"}, []string{"Waiter", "blockchain", "Polling"}},
		{SaysReceive, []string{"Accept", "RecvMsg", "ReadFromUDP"}, []string{"Acceptable", "ReadFile", "Receiver"}},
		{SaysQuestion, []string{"IsUp", "lookUp", "get"}, []string{"Issue", "Listen", "Hash"}},
	} {
		for _, name := range hint.yes {
			assert.True(t, hint.says(name), name)
		}
		for _, name := range hint.no {
			assert.False(t, hint.says(name), name)
		}
	}
}
