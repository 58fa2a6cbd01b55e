package check

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/analyzers/settings"
)

func TestSelection(t *testing.T) {
	for name, c := range map[string]struct {
		enable, disable, flagEnable, flagDisable string
		want                                     []ID
	}{
		"defaults":                 {want: []ID{PollInGetter, PollInHandler, PollUnderLock}},
		"analyzer with its opt-in": {enable: "pollinhotpath", want: []ID{PollInGetter, PollInHandler, PollUnderLock, PollInReconcile}},
		"check over analyzer":      {enable: "poll-in-handler", disable: "pollinhotpath", want: []ID{PollInHandler}},
		"disable over enable":      {enable: "poll-in-getter", disable: "poll-in-getter", want: []ID{PollInHandler, PollUnderLock}},
		"flag over file":           {disable: "pollinhotpath,poll-in-getter", flagEnable: "poll-in-getter", want: []ID{PollInGetter}},
		"analyzer flag over file":  {enable: "poll-in-reconcile", flagDisable: "pollinhotpath"},
	} {
		t.Run(name, func(t *testing.T) {
			file := settings.Settings{Enable: SplitNames(c.enable), Disable: SplitNames(c.disable)}
			s, err := Override(file, settings.Settings{Enable: SplitNames(c.flagEnable), Disable: SplitNames(c.flagDisable)})
			require.NoError(t, err)
			on, err := Select(s)
			require.NoError(t, err)
			var got []ID
			for _, e := range catalog {
				if e.Analyzer == pollInHotPath && on.Has(e.ID) {
					got = append(got, e.ID)
				}
			}
			assert.Equal(t, c.want, got)
		})
	}
}
