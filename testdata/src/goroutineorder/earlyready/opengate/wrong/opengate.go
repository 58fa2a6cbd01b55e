// A gate is opened before the table is loaded.
package wrong

import (
	"context"
	"time"

	"github.com/startuplint/startuplint/gate"

	"goroutineorder/routing"
)

func Run(ctx context.Context) (string, error) {
	table := routing.NewTable()
	routes := gate.New("routes", time.Minute)
	go func() {
		routes.Open() // want `Table.routes.*\(early-ready\)`
		table.Load()
	}()
	if err := routes.Wait(ctx); err != nil {
		return "", err
	}
	return table.Fallback(), nil
}
