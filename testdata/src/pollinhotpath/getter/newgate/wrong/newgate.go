// A gate that is made in the getter has a fresh budget on every call.
package wrong

import (
	"context"
	"time"

	"github.com/startuplint/startuplint/gate"
)

type Atlas struct {
	whenIndexed func(func())
	region      string
}

func NewAtlas(region string, whenIndexed func(func())) *Atlas {
	return &Atlas{whenIndexed: whenIndexed, region: region}
}

func (a *Atlas) Region(ctx context.Context) (string, error) {
	indexed := gate.New("index", 20*time.Second)
	a.whenIndexed(indexed.Open)
	if err := indexed.Wait(ctx); err != nil { // want `Region.*gate.*20s.*\(poll-in-getter\)`
		return "", err
	}
	return a.region, nil
}
