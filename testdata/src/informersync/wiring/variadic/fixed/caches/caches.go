// Package caches wraps the wait.
package caches

import (
	"context"
	"errors"

	"k8s.io/client-go/tools/cache"
)

func Await(ctx context.Context, synced ...cache.InformerSynced) error {
	if !cache.WaitForNamedCacheSync("survey", ctx.Done(), synced...) {
		return errors.New("caches did not sync")
	}
	return nil
}
