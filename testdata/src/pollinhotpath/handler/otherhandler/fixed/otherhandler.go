// Whichever handler comes first creates the record.
package fixed

import (
	"fmt"
	"strings"
	"sync"

	"k8s.io/client-go/tools/cache"
)

type League struct{ teams sync.Map }

func (l *League) addTeam(team any) { l.teams.LoadOrStore(team, &sync.Map{}) }

func (l *League) addPlayer(player any) {
	team, _, _ := strings.Cut(fmt.Sprint(player), "/")
	roster, _ := l.teams.LoadOrStore(team, &sync.Map{})
	roster.(*sync.Map).Store(player, true)
}

func (l *League) Watch(teams, players cache.SharedIndexInformer) {
	teams.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: l.addTeam})
	players.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: l.addPlayer})
}
