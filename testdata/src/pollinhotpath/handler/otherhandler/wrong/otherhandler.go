// One handler polls until another has recorded the team.
package wrong

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
)

type League struct{ teams sync.Map }

func (l *League) addTeam(team any) { l.teams.LoadOrStore(team, &sync.Map{}) }

func (l *League) addPlayer(player any) {
	team, _, _ := strings.Cut(fmt.Sprint(player), "/")
	var roster any
	err := wait.PollImmediate(time.Second, 10*time.Second, func() (found bool, _ error) { // want `addPlayer.*up to 10s.*\(poll-in-handler\)`
		roster, found = l.teams.Load(team)
		return found, nil
	})
	if err != nil {
		return
	}
	roster.(*sync.Map).Store(player, true)
}

func (l *League) Watch(teams, players cache.SharedIndexInformer) {
	teams.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: l.addTeam})
	players.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: l.addPlayer})
}
