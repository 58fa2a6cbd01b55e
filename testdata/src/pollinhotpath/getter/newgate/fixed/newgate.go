// One gate, made by the constructor, has one budget.
package fixed

import (
	"context"
	"time"

	"github.com/startuplint/startuplint/gate"
)

type Atlas struct {
	indexed *gate.Gate
	region  string
}

func NewAtlas(region string, whenIndexed func(func())) *Atlas {
	indexed := gate.New("index", 20*time.Second)
	whenIndexed(indexed.Open)
	return &Atlas{indexed: indexed, region: region}
}

func (a *Atlas) Region(ctx context.Context) (string, error) {
	if err := a.indexed.Wait(ctx); err != nil {
		return "", err
	}
	return a.region, nil
}
