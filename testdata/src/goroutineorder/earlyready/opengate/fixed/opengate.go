// The gate is opened last.
package fixed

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
		table.Load()
		routes.Open()
	}()
	if err := routes.Wait(ctx); err != nil {
		return "", err
	}
	return table.Fallback(), nil
}
